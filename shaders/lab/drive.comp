// Leapfrog step of the damped wave equation, first half.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/wave_layout.h"

STAGE(lab_wave_params, LAB_DRIVE)

#include "air/grid.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + args.grid.pitch;
    for (int axis = 0; axis < 2; axis++) {
        int face = axis * args.grid.stride + cell;
        float rise =
            lane_wave_pressure[cell] - lane_wave_pressure[cell - AIR_STEP(args.grid, axis)];
        float flux = args.keep * lane_wave_flux[face] - args.courant * rise;
        lane_wave_flux[face] =
            canonical(IS_OPEN(lane_air_weights, args.grid, axis, cell) ? flux : 0.0);
    }
}
