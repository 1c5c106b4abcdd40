// A blast feeds the wave.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/wave_layout.h"

STAGE(lab_pulse_params, LAB_PULSE)

#include "lab/inside.glsl"

void main() {
    int pitch = args.grid.pitch, cell = this_element() + pitch;
    vec2 offset =
        vec2(float(cell % pitch) - 0.5 - args.reach.x, float(cell / pitch) - 0.5 - args.reach.y);
    float squared = dot2(offset, offset);
    if (this_element() >= element_count || squared >= args.reach.squared_radius ||
        !is_inside(args.grid, cell))
        return;
    float nearness = 1.0 - squared * args.reach.inverse_squared_radius;
    lane_wave_source[cell] = canonical(greater(lane_wave_source[cell], args.reach.rise * nearness));
}
