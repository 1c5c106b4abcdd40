/* Leapfrog step of the damped wave equation, first half. A difference in pressure drives the flux
 * through each open face. */
#include "ref/lab/wave.h"

INLINE void drive(const lab_drive_lanes *lane, const lab_wave_params *args, int axis, int cell) {
    const int face = axis * args->grid.stride + cell;
    const float rise =
        lane->wave_pressure[cell] - lane->wave_pressure[cell - AIR_STEP(args->grid, axis)];
    const float flux = args->keep * lane->wave_flux[face] - args->courant * rise;
    lane->wave_flux[face] =
        canonical(only_if_open(lane->air_weights, args->grid, axis, cell, flux));
}

REF_STAGE(lab, drive, STENCIL_GRAIN) {
    SIMD
    for (int element = work.begin; element < work.end; element++) {
        drive(lane, args, 0, element + args->grid.pitch);
        drive(lane, args, 1, element + args->grid.pitch);
    }
}
