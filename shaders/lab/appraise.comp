// A charge's blast event.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/wave_layout.h"

STAGE(lab_appraise_params, LAB_APPRAISE)

struct charge_sums {
    vec2 place;
    float speed, live, vented;
};

charge_sums with_particle(charge_sums sums, int particle) {
    int stride = args.stride;
    uint status = lane_status[particle];
    if ((status & LAB_VENTED) != 0)
        return charge_sums(sums.place +
                               LOAD2(lane_launch, stride, LAB_LAUNCH_PLACE * stride + particle),
                           sums.speed + lane_launch[LAB_LAUNCH_SPEED * stride + particle],
                           sums.live + 1.0, sums.vented + 1.0);
    if ((status & LAB_DUD) != 0)
        return sums;
    return charge_sums(sums.place + LOAD2(lane_position, stride, particle), sums.speed,
                       sums.live + 1.0, sums.vented);
}

event_slot blast_of(int slot) {
    int first = lane_objects[slot].first, count = lane_objects[slot].count;
    int gap = count < LAB_CENTRE_SAMPLES ? 1 : count / LAB_CENTRE_SAMPLES, samples = count / gap;
    // The first to vent is always among them.
    charge_sums sums =
        with_particle(charge_sums(vec2(0.0), 0.0, 0.0, 0.0), int(~lane_tally[slot].first_vented));
    for (int k = 0; k < samples; k++)
        sums = with_particle(sums, first + k * gap + int(scrambled(uint(k)) % uint(gap)));
    vec2 at = sums.place * (reciprocal(sums.live) * args.cell);
    float particles = float(count) * sums.live * reciprocal(float(samples + 1));
    float speed = sums.speed * reciprocal(sums.vented);
    return event_slot(substep + 1, LAB_BLAST_EVENT, lane_objects[slot].number, at.x, at.y, 0.0,
                      particles * speed * args.strength);
}

void main() {
    int slot = this_element();
    if (slot >= element_count)
        return;
    uint began = lane_events[LAB_OBJECT_EVENTS * slot + LAB_VENT_EVENT].time;
    // Air steps come so far apart that exactly one falls in this span.
    bool due = substep + 1 - began - args.delay < LAB_AIR_PERIOD;
    if (due && lane_tally[slot].first_vented != 0 && lane_tuning[0].enabled != 0)
        lane_events[args.first_slot + slot] = blast_of(slot);
}
