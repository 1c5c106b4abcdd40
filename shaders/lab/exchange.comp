#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_air_params, LAB_EXCHANGE)

#include "air/grid.glsl"
#include "lab/heat.glsl"

DEFINE_CORNERS_AROUND(lane_air_room)

void deposit(int cell, vec4 amounts) {
    for (int k = 0; k < LAB_SUMS; k++) {
        int amount = to_fixed(amounts[k]);
        if (amount != 0)
            atomicAdd(lane_deposit[LAB_SUMS * cell + k], amount);
    }
}

void deposit_around(corners at, vec4 amounts) {
    deposit(at.cell, amounts * at.lower_left);
    deposit(at.cell + 1, amounts * at.lower_right);
    deposit(at.cell + args.grid.pitch, amounts * at.upper_left);
    deposit(at.cell + args.grid.pitch + 1, amounts * at.upper_right);
}

void release_puff(int particle) {
    float released = lane_puff[particle] * args.puff_release;
    lane_puff[particle] = canonical(lane_puff[particle] - released);

    float temperature = lane_launch[LAB_LAUNCH_TEMPERATURE * args.stride + particle];
    int place = LAB_LAUNCH_PLACE * args.stride + particle;
    vec4 amounts = vec4(0.0);
    amounts[LAB_PUFF] = released * LAB_VOLUME_SCALE;
    amounts[LAB_PUFF_HEAT] = released * temperature * LAB_PUFF_HEAT_SCALE;
    deposit_around(corners_around(args.grid, LOAD2(lane_launch, args.stride, place) + 0.5),
                   amounts);
}

void main() {
    int particle = this_element();
    if (!EXISTS(particle))
        return;
    lab_object object = lane_objects[lane_owner[particle]];
    corners at = corners_around(args.grid, LOAD2(lane_position, args.stride, particle) + 0.5);

    float temperature = lane_temperature[particle];
    float gain = (ambient_at(args) + SAMPLED(lane_air_temperature, args.grid, at) - temperature) *
                 ((lane_status[particle] & LAB_GONE) != 0 ? 0.0 : args.exchange);
    lane_temperature[particle] = clamped(temperature + gain, LAB_COLDEST, LAB_HOTTEST);

    float oxygen = 1.0 + SAMPLED(lane_air_oxygen, args.grid, at);
    float supply = smooth_step(edges(LAB_CHOKING_START, LAB_CHOKING_INVERSE_WIDTH), oxygen);
    float draw = canonical(lerp(1.0, supply, object.choking));
    lane_draw[particle] = draw;
    float burnt = draw * burning(object, TRAIT(LAB_SEED, particle), TRAIT(LAB_COOLING, particle),
                                 temperature, lane_damage[particle]);

    vec4 amounts = vec4(0.0);
    amounts[LAB_HEAT] = -gain * LAB_PARTICLE_VOLUME * LAB_HEAT_SCALE;
    amounts[LAB_BREATH] = burnt * object.breath * LAB_VOLUME_SCALE;
    deposit_around(at, amounts);
    if (lane_puff[particle] > 0.0)
        release_puff(particle);
}
