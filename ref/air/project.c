/* Subtracts the pressure's gradient, which leaves each cell with its source as its outflow. */
#include "ref/air/grid.h"

INLINE void project(const air_project_lanes *lane, air_grid grid, int cell) {
    const float own = lane->pressure[cell];
    const vec2 gradient = {
        weight(lane->weights, grid, AIR_LEFT, cell) * (own - lane->pressure[cell - 1]),
        weight(lane->weights, grid, AIR_BELOW, cell) * (own - lane->pressure[cell - grid.pitch])};
    store2(lane->velocity, grid.stride, cell,
           difference2(load2(lane->advected, grid.stride, cell), gradient));
}

REF_STAGE(air, project, STENCIL_GRAIN) {
    SIMD
    for (int element = part.begin; element < part.end; element++)
        project(lane, *args, element + args->pitch);
}
