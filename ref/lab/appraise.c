/* Writes a charge's one blast event, a moment after its first vent. Its strength counts the
 * particles that have vented or still can, at the mean speed of those that have; so it does not
 * depend on how far the burst has got. A large charge is judged from a sample. */
#include "ref/common/random.h"
#include "ref/lab/wave.h"

typedef struct {
    vec2 place;
    float speed, live, vented; /* sums; the last two count particles */
} charge_sums;

INLINE charge_sums with_particle(const lab_appraise_lanes *lane, int stride, charge_sums sums,
                                 int particle) {
    const uint status = lane->status[particle];
    if (status & LAB_VENTED)
        return (charge_sums){
            sum2(sums.place, load2(lane->launch, stride, LAB_LAUNCH_PLACE * stride + particle)),
            sums.speed + lane->launch[LAB_LAUNCH_SPEED * stride + particle], sums.live + 1.0f,
            sums.vented + 1.0f};
    if (status & LAB_DUD)
        return sums;
    return (charge_sums){sum2(sums.place, load2(lane->position, stride, particle)), sums.speed,
                         sums.live + 1.0f, sums.vented};
}

INLINE event_slot blast_of(const lab_appraise_lanes *lane, const lab_appraise_params *args,
                           int slot, uint now) {
    const lab_object *object = &lane->objects[slot];
    const int gap = object->count < LAB_CENTRE_SAMPLES ? 1 : object->count / LAB_CENTRE_SAMPLES;
    const int samples = object->count / gap;
    /* The first to vent is always among them. */
    charge_sums sums =
        with_particle(lane, args->stride, (charge_sums){{0.0f, 0.0f}, 0.0f, 0.0f, 0.0f},
                      (int)~lane->tally[slot].first_vented);
    for (int k = 0; k < samples; k++)
        sums = with_particle(lane, args->stride, sums,
                             object->first + k * gap + (int)(scrambled((uint)k) % (uint)gap));
    const vec2 at = scaled2(sums.place, reciprocal(sums.live) * args->cell);
    const float particles = (float)object->count * sums.live * reciprocal((float)(samples + 1));
    const float speed = sums.speed * reciprocal(sums.vented);
    return (event_slot){
        now, LAB_BLAST_EVENT, object->number, at.x, at.y, 0.0f, particles * speed * args->strength};
}

REF_STAGE(lab, appraise, 65536) {
    const uint now = work.substep + 1;
    for (int slot = work.begin; slot < work.end; slot++) {
        const uint began = lane->events[LAB_OBJECT_EVENTS * slot + LAB_VENT_EVENT].time;
        /* Air steps come so far apart that exactly one falls in this span. */
        const bool due = now - began - args->delay < LAB_AIR_PERIOD;
        if (due && lane->tally[slot].first_vented != 0 && lane->tuning->enabled != 0)
            lane->events[args->first_slot + slot] = blast_of(lane, args, slot, now);
    }
}
