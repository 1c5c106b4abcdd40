/* Leapfrog step of the damped wave equation, second half. The source raises a cell's pressure, and
 * the flux out of it lowers that. A ghost has neither. */
#include "ref/lab/wave.h"

INLINE void compress(const lab_compress_lanes *lane, const lab_wave_params *args, int cell) {
    const float *across = lane->wave_flux, *up = across + args->grid.stride;
    const float outflow =
        (across[cell + 1] - across[cell]) + (up[cell + args->grid.pitch] - up[cell]);
    const float fed = args->keep * lane->wave_pressure[cell] + args->gain * lane->wave_source[cell];
    lane->wave_pressure[cell] =
        canonical(fed - only_in_air(lane->air_weights, args->grid, cell, args->courant * outflow));
}

REF_STAGE(lab, compress, STENCIL_GRAIN) {
    SIMD
    for (int element = work.begin; element < work.end; element++)
        compress(lane, args, element + args->grid.pitch);
}
