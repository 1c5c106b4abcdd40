/* A blast's second half: unless something was refused, the proposal becomes the state. */
#include "ref/bodies/algebra.h"
#include "ref/bodies/flags.h"

INLINE void announce(const bodies_commit_lanes *lane, const bodies_blast *args, uint now) {
    int slot = args->first_event;
    while (lane->events[slot].time == now)
        slot++;
    lane->events[slot] = (event_slot){
        now, BODIES_BLAST_EVENT, BODIES_NONE, args->x, args->y, args->z, magnitude(args->strength)};
}

REF_STAGE(bodies, commit, 16384) {
    if (lane->refusal[0] != 0u)
        return;
    if (work.begin == 0)
        announce(lane, args, work.substep + 1u);
    for (int body = next_set(lane->struck, work.begin, work.end); body < work.end;
         body = next_set(lane->struck, body + 1, work.end)) {
        for (int plane = 0; plane < BODIES_SCREW_PLANES; plane++)
            lane->motion[plane * args->stride + body] = lane->proposal[plane * args->stride + body];
        lane->calm[body] = 0;
        raise_bits(&lane->activity[BODIES_BUSY], 1);
        if (lane->island[body] != BODIES_AWAKE)
            atomic_or(&lane->alarm[lane->island[body]], 1);
    }
}
