/* Heats the cells of air whose centres are within a radius. */
#include "ref/air/grid.h"
#include "systems/fireball/layout.h"

GRID_STAGE(fireball, warm, STENCIL_GRAIN) {
    FOR_EACH_ROW (row, args->grid, work) {
        for (int x = row.begin; x < row.end; x++) {
            const int cell = cell_at(args->grid, x, row.y, row.z);
            const vec3 centre = {(float)x + 0.5f, (float)row.y + 0.5f,
                                 deep ? (float)row.z + 0.5f : 0.0f};
            const vec3 offset = difference3(centre, (vec3){args->x, args->y, args->z});
            if (dot3(offset, offset) <= args->reach &&
                weight(lane->air_weights, args->grid, AIR_INVERSE_SUM, cell) > 0.0f)
                lane->air_temperature[cell] =
                    greater(lane->air_temperature[cell], args->temperature);
        }
    }
}
