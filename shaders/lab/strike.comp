// Blast on particles.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_strike_params, LAB_STRIKE)

#include "lab/particle.glsl"

void main() {
    int particle = this_element();
    if (!EXISTS(particle))
        return;
    lab_blast_disc reach = args.reach;
    vec2 offset = LOAD2(lane_position, args.stride, particle) - vec2(reach.x, reach.y);
    float squared = dot2(offset, offset);
    if (squared >= reach.squared_radius)
        return;
    float nearness = 1.0 - squared * reach.inverse_squared_radius;
    lane_temperature[particle] =
        greater(lane_temperature[particle], reach.temperature + reach.rise * nearness);

    vec2 outward = unit2(offset), velocity = LOAD2(lane_velocity, args.stride, particle);
    float speed = reach.speed * nearness;
    velocity += outward * clamped(speed - dot2(velocity, outward), 0.0, speed);
    STORE2(lane_velocity, args.stride, particle, velocity);
}
