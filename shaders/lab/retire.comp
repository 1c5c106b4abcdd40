// Embers, and particles that are gone.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/play_layout.h"

STAGE(lab_retire_params, LAB_RETIRE)

#include "lab/particle.glsl"

// Judged by where it will be at the next air step.
bool leaves(int particle) {
    vec2 stride = LOAD2(lane_velocity, args.stride, particle) * args.cells_per_speed;
    vec2 position = LOAD2(lane_position, args.stride, particle) +
                    vec2(clamped(stride.x, -LAB_EXIT_LEAD, LAB_EXIT_LEAD),
                         clamped(stride.y, -LAB_EXIT_LEAD, LAB_EXIT_LEAD));
    uint reached = (position.x < LAB_EXIT ? LAB_OPEN_LEFT : 0u) |
                   (position.x > args.columns - LAB_EXIT ? LAB_OPEN_RIGHT : 0u) |
                   (position.y > args.rows - LAB_EXIT ? LAB_OPEN_TOP : 0u);
    return (reached & args.open) != 0;
}

// Returns the ember's age.
float glow(lab_object object, int particle) {
    if (args.embers == 0 || object.choking == 0.0 || lane_damage[particle] < LAB_SPENT_FUSE)
        return 0.0;
    if (object.shear == 0.0)
        return 1.0;
    float age = lane_ember[particle] + by_seed(args.ageing, TRAIT(LAB_SEED, particle));
    lane_temperature[particle] =
        greater(lane_temperature[particle], lerp(LAB_NEW_EMBER, LAB_OLD_EMBER, age));
    return age;
}

void main() {
    int particle = this_element();
    if (!EXISTS(particle))
        return;
    uint status = lane_status[particle];
    if ((status & LAB_GONE) == 0) {
        float age = glow(lane_objects[lane_owner[particle]], particle);
        lane_ember[particle] = age;
        if (age < 1.0 && !leaves(particle))
            return;
    }
    if ((status & LAB_DUD) == 0 && lane_objects[lane_owner[particle]].puff > 0.0)
        atomicAdd(lane_tally[lane_owner[particle]].duds, 1u);
    lane_status[particle] = status | LAB_IGNITED | LAB_DUD | LAB_GONE;
    lane_damage[particle] = 1.0;
    lane_phase[particle] = 0.0;
    lane_ember[particle] = 0.0;
    for (int plane = 0; plane < 2; plane++) {
        lane_velocity[plane * args.stride + particle] = 0.0;
        lane_kick[plane * args.stride + particle] = 0.0;
    }
}
