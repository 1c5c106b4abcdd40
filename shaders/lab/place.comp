// Spawning.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_object_params, LAB_PLACE)

#include "lab/particle.glsl"

void place(int particle) {
    vec2 position = LOAD2(lane_staged, args.stride, LAB_STAGED_POSITION * args.stride + particle);
    vec2 velocity = LOAD2(lane_staged, args.stride, LAB_STAGED_VELOCITY * args.stride + particle);
    matrix affine = matrix(0.0, -args.spin, args.spin, 0.0), relaxed = matrix(1.0, 0.0, 0.0, 1.0);
    STORE2(lane_position, args.stride, particle, position);
    STORE2(lane_velocity, args.stride, particle, velocity);
    STORE_MATRIX(lane_affine, particle, affine);
    STORE_MATRIX(lane_deformation, particle, relaxed);
    lane_temperature[particle] = lane_staged[LAB_STAGED_TEMPERATURE * args.stride + particle];
    lane_draw[particle] = 1.0;
}

void main() {
    if (this_element() >= element_count)
        return;
    place(args.first + this_element());
    if (this_element() == 0)
        lane_objects[args.object] = lane_blueprints[args.object];
}
