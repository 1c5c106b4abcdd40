/* Vorticity confinement, last step. Adds to each open face the mean of what its two cells gain. */
#include "ref/air/grid.h"

INLINE void push(const air_push_lanes *lane, air_grid grid, int axis, int cell) {
    const int face = axis * grid.stride + cell;
    const float gain =
        canonical(0.5f * (lane->gain[face - AIR_STEP(grid, axis)] + lane->gain[face]));
    lane->velocity[face] =
        canonical(only_if_open(lane->weights, grid, axis, cell, lane->velocity[face] + gain));
}

REF_STAGE(air, push, STENCIL_GRAIN) {
    for (int axis = 0; axis < (args->grid.slab ? 3 : 2); axis++) {
        SIMD
        for (int element = work.begin; element < work.end; element++)
            push(lane, args->grid, axis, element + AIR_FIRST(args->grid));
    }
}
