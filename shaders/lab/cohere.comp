// Keeps a lump in one piece.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/wave_layout.h"

STAGE(lab_wave_params, LAB_COHERE)

#include "lab/particle.glsl"

void main() {
    int particle = this_element();
    if (particle >= element_count)
        return;
    uint status = lane_status[particle];
    if ((status & LAB_VENTED << LAB_NEWS) != 0)
        atomicMax(lane_last_vent[lane_owner[particle]], substep + 1);
    if ((status & LAB_VENTED) == 0 || TRAIT(LAB_LUMP, particle) == 0.0)
        return;
    lane_kick[particle] = 0.0;
    lane_kick[args.stride + particle] = 0.0;
    lane_phase[particle] = 0.0;
    lane_pressure[particle] = 0.0;
    lane_jp[particle] = LAB_LUMP_CRACK;
}
