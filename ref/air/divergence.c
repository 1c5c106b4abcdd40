/* Finds the outflow that pressure must add to each cell, and takes the first Jacobi sweep, which
 * starts from zero. */
#include "ref/air/grid.h"

INLINE void diverge(const air_divergence_lanes *lane, const air_solve_params *args, int cell,
                    bool deep) {
    const air_grid grid = args->grid;
    const float *u = lane->advected, *v = lane->advected + grid.stride;
    const float *w = v + grid.stride;
    const float flat = (u[cell + 1] - u[cell]) + (v[cell + grid.pitch] - v[cell]);
    const float outflow = deep ? flat + (w[cell + grid.slab] - w[cell]) : flat;
    const float demand =
        canonical(only_in_air(lane->weights, grid, cell, lane->source[cell] - outflow));
    lane->demand[cell] = demand;
    lane->guess[cell] =
        canonical(args->relaxation * weight(lane->weights, grid, AIR_INVERSE_SUM, cell) * demand);
}

GRID_STAGE(air, divergence, STENCIL_GRAIN) {
    SIMD
    for (int element = work.begin; element < work.end; element++)
        diverge(lane, args, element + AIR_FIRST(args->grid), deep);
}
