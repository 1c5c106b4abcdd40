// Blast on particles.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/fireball/layout.h"

STAGE(fireball_heat_params, FIREBALL_KINDLE)

#include "fireball/particle.glsl"

void main() {
    int particle = this_element();
    if (particle >= element_count)
        return;
    vec3 position = LOAD3(lane_position, args.stride, particle);
    vec3 inward = vec3(args.x, args.y, args.z) - position;
    float squared = dot3(inward, inward);
    if (squared > args.reach || !is_in_world(args.grid, position))
        return;
    float scale = args.kick * reciprocal_root(greater(squared, SMALLEST_ROOTED));
    vec3 thrown = LOAD3(lane_velocity, args.stride, particle) - inward * scale;
    STORE3(lane_velocity, args.stride, particle, thrown);
    lane_temperature[particle] = greater(lane_temperature[particle], args.temperature);
}
