/* One weighted Jacobi sweep on the pressure equation. */
#include "ref/air/grid.h"

INLINE void smooth(const air_smooth_lanes *lane, const air_solve_params *args, int cell) {
    const float gain = args->relaxation * weight(lane->weights, args->grid, AIR_INVERSE_SUM, cell);
    const float lacking = residual(lane->weights, lane->demand, lane->pressure, args->grid, cell);
    lane->smoothed[cell] = canonical(lane->pressure[cell] + gain * lacking);
}

REF_STAGE(air, smooth, STENCIL_GRAIN) {
    SIMD
    for (int element = part.begin; element < part.end; element++)
        smooth(lane, args, element + args->grid.pitch);
}
