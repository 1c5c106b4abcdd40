/* Distance transform, across layers. Gives a cell of a deep air its room, from the room that
 * air.measure has found within each layer. Its elements start at the ghosts behind. */
#include "ref/air/grid.h"
#include "systems/air/walls_layout.h"

REF_STAGE(air, deepen, SAMPLING_GRAIN) {
    const air_grid grid = args->grid;
    for (int cell = work.begin; *lane->moved == work.substep + 1 && cell < work.end; cell++) {
        const int z = cell / grid.slab, own = z < 1 ? 1 : z > grid.layers ? grid.layers : z;
        const uint passed = z < 1 ? 16u : z > grid.layers ? 32u : 0u;
        float room = (float)(AIR_WALL_SEARCH + 1);
        for (int layer = own - AIR_WALL_SEARCH; layer <= own + AIR_WALL_SEARCH; layer++)
            if (layer >= 1 && layer <= grid.layers)
                room = lesser(room, greater(lane->flat_room[cell + (layer - z) * grid.slab],
                                            magnitude((float)(layer - own))));
        lane->room[cell] = (passed & args->closed) != 0 ? 0.0f : room;
    }
}
