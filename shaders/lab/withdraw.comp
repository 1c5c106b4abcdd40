// Despawning.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_object_params, LAB_WITHDRAW)

void withdraw(int particle) {
    for (int plane = 0; plane < 2; plane++) {
        lane_velocity[plane * args.stride + particle] = 0.0;
        lane_kick[plane * args.stride + particle] = 0.0;
    }
    for (int plane = 0; plane < LAB_LAUNCH_PLANES; plane++)
        lane_launch[plane * args.stride + particle] = 0.0;
    lane_damage[particle] = 0.0;
    lane_phase[particle] = 0.0;
    lane_jp[particle] = 0.0;
    lane_pressure[particle] = 0.0;
    lane_peak_pressure[particle] = 0.0;
    lane_puff[particle] = 0.0;
    lane_status[particle] = 0;
}

void main() {
    if (this_element() >= element_count)
        return;
    withdraw(args.first + this_element());
    if (this_element() == 0) {
        lane_objects[args.object].count = 0;
        lane_tally[args.object] = lab_tally(0, 0, 0);
    }
}
