// Leapfrog step of the damped wave equation, second half.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/wave_layout.h"

STAGE(lab_wave_params, LAB_COMPRESS)

#include "air/grid.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + args.grid.pitch, up = args.grid.stride + cell;
    float outflow = (lane_wave_flux[cell + 1] - lane_wave_flux[cell]) +
                    (lane_wave_flux[up + args.grid.pitch] - lane_wave_flux[up]);
    float fed = args.keep * lane_wave_pressure[cell] + args.gain * lane_wave_source[cell];
    bool is_air = WEIGHT(lane_air_weights, args.grid, AIR_INVERSE_SUM, cell) > 0.0;
    lane_wave_pressure[cell] = canonical(fed - (is_air ? args.courant * outflow : 0.0));
}
