#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_params, LAB_VENT)

#include "lab/particle.glsl"

#define LEAST_SQUARED_RADIUS 1e-4 // nearer the centre than this, no way is outward

// Sampling the angle is uniform; normalising a random vector would favour the diagonals.
vec2 burst_direction(int particle) {
    vec2 outward = LOAD2(lane_position, args.stride, particle) -
                   LOAD2(lane_centre, 1, 2 * lane_owner[particle]);
    if (args.radial != 0 && dot2(outward, outward) > LEAST_SQUARED_RADIUS)
        return unit2(outward);
    return direction(fraction_of(random_bits(args.seed, uint(particle), LAB_USE_ANGLE)));
}

void vent(int particle) {
    lab_object object = lane_objects[lane_owner[particle]];
    float force = saturated(lane_pressure[particle] * object.inverse_full_pressure);
    float speed = lerp(object.slowest_kick, object.fastest_kick, force);
    float least = object.vent_floor + object.loft_gain * TRAIT(LAB_LOFT, particle);
    float temperature = greater(lane_temperature[particle], least);

    vec2 kick = burst_direction(particle) * speed;
    STORE2(lane_kick, args.stride, particle, kick);
    lane_phase[particle] = canonical(lane_phase[particle] * object.gas_kept);
    for (int plane = 0; plane < 4; plane++) {
        int entry = plane * args.stride + particle;
        lane_affine[entry] = canonical(lane_affine[entry] * object.affine_kept);
    }
    lane_temperature[particle] = temperature;
    lane_jp[particle] = 1.0;
    lane_pressure[particle] = 0.0;
    lane_puff[particle] = object.puff;
    lane_launch[LAB_LAUNCH_SPEED * args.stride + particle] = speed;
    lane_launch[LAB_LAUNCH_TEMPERATURE * args.stride + particle] = temperature;
    int place = LAB_LAUNCH_PLACE * args.stride + particle;
    STORE2(lane_launch, args.stride, place, LOAD2(lane_position, args.stride, particle));
}

void main() {
    int particle = this_element();
    if (particle >= element_count)
        return;
    uint news = lane_status[particle] >> LAB_NEWS;
    if ((news & LAB_IGNITED) != 0)
        atomicMax(lane_tally[lane_owner[particle]].first_ignited, ~uint(particle));
    if ((news & LAB_DUD) != 0)
        atomicAdd(lane_tally[lane_owner[particle]].duds, 1u);
    if ((news & LAB_VENTED) != 0) {
        atomicMax(lane_tally[lane_owner[particle]].first_vented, ~uint(particle));
        vent(particle);
    }
}
