// Wave source, second half.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/wave_layout.h"

STAGE(lab_wave_params, LAB_FEED)

#include "lab/inside.glsl"

void main() {
    int cell = this_element();
    if (cell >= element_count)
        return;
    float before = lane_wave_source[cell];
    float fed =
        (before - before * args.release) + float(lane_vented_source[cell]) * LAB_SOURCE_UNIT;
    lane_vented_source[cell] = 0;
    bool counts = cell >= args.grid.pitch && is_inside(args.grid, cell);
    float source = counts ? clamped(fed, 0.0, LAB_SOURCE_LIMIT) : 0.0;
    lane_wave_source[cell] = canonical(source);
    if (source > args.stirring)
        atomicMax(lane_stirred[0], substep + 1);
}
