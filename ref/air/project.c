/* Pressure projection. Subtracts the pressure's gradient, which leaves each cell with its source as
 * its outflow. */
#include "ref/air/grid.h"

INLINE void project(const air_project_lanes *lane, air_grid grid, int axis, int cell) {
    const float gradient = weight(lane->weights, grid, AIR_FACE(axis), cell) *
                           (lane->pressure[cell] - lane->pressure[cell - AIR_STEP(grid, axis)]);
    const int face = axis * grid.stride + cell;
    lane->velocity[face] = canonical(lane->advected[face] - gradient);
}

REF_STAGE(air, project, STENCIL_GRAIN) {
    for (int axis = 0; axis < (args->slab ? 3 : 2); axis++) {
        SIMD
        for (int element = work.begin; element < work.end; element++)
            project(lane, *args, axis, element + AIR_FIRST(*args));
    }
}
