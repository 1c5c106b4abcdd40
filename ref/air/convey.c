/* Semi-Lagrangian advection. Moves both scalars with the air in 3D: each cell takes their values
 * from upstream. */
#include "ref/air/grid.h"

INLINE float trilinear(const float *values, air_grid grid, int cell, vec3 way) {
    return lerp(bilinear(values, cell, grid.pitch, way.x, way.y),
                bilinear(values + grid.slab, cell, grid.pitch, way.x, way.y), way.z);
}

INLINE float air_along_x(int airy, int edge, float right) {
    return lerp((float)(airy >> 2 * edge & 1), (float)(airy >> (2 * edge + 1) & 1), right);
}

/* The trilinear weight of those of eight cells that are not solid. */
INLINE float air_share(int airy, vec3 way) {
    return lerp(lerp(air_along_x(airy, 0, way.x), air_along_x(airy, 1, way.x), way.y),
                lerp(air_along_x(airy, 2, way.x), air_along_x(airy, 3, way.x), way.y), way.z);
}

INLINE void convey(const air_convey_lanes *lane, const air_flow_params *args, int cell,
                   vec3 point) {
    const air_grid grid = args->grid;
    const vec3 from = upstream(point, at_centre(lane->velocity, grid, cell, true),
                               args->cells_per_speed, lane->room[cell] - AIR_STANDOFF);
    const float x = bounded(from.x, AIR_STANDOFF, (float)(grid.columns + 1) - AIR_STANDOFF);
    const float y = bounded(from.y, AIR_STANDOFF, (float)(grid.rows + 1) - AIR_STANDOFF);
    const float z = bounded(from.z, AIR_STANDOFF, (float)(grid.layers + 1) - AIR_STANDOFF);
    const int lowest = cell_at(grid, (int)x, (int)y, (int)z);
    const vec3 way = {x - (float)(int)x, y - (float)(int)y, z - (float)(int)z};
    /* A solid holds 0, so dividing by the air's share leaves it out of the mean. */
    const float scale =
        only_in_air(lane->weights, grid, cell,
                    reciprocal(greater(air_share(lane->corners[lowest], way), AIR_LEAST_WEIGHT)));
    lane->carried[cell] = canonical(trilinear(lane->temperature, grid, lowest, way) * scale);
    lane->carried_tracer[cell] = canonical(trilinear(lane->tracer, grid, lowest, way) * scale);
}

REF_STAGE(air, convey, SAMPLING_GRAIN) {
    for (int element = work.begin; element < work.end; element += PLACES) {
        const int count = places_from(element, work), first = element + AIR_FIRST(args->grid);
        places points;
        find_places(&points, args->grid, element, count);
        SIMD
        for (int slot = 0; slot < count; slot++)
            convey(lane, args, first + slot, place_in(&points, slot));
    }
}
