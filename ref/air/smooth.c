/* Multigrid smoother. One weighted Jacobi sweep on the pressure equation. */
#include "ref/air/grid.h"

INLINE void smooth(const air_smooth_lanes *lane, const air_solve_params *args, int cell,
                   bool deep) {
    const float gain = args->relaxation * weight(lane->weights, args->grid, AIR_INVERSE_SUM, cell);
    const float lacking =
        residual(lane->weights, lane->demand, lane->pressure, args->grid, cell, deep);
    lane->smoothed[cell] = canonical(lane->pressure[cell] + gain * lacking);
}

GRID_STAGE(air, smooth, STENCIL_GRAIN) {
    SIMD
    for (int element = work.begin; element < work.end; element++)
        smooth(lane, args, element + AIR_FIRST(args->grid), deep);
}
