/* Wakes every island whose alarm has been raised. */
#include "ref/bodies/algebra.h"
#include "ref/bodies/flags.h"

enum { RUN = 512, LONGEST_RUN = 4 * RUN };

/* False only if none of a run of bodies is to wake. Islands of a few bodies have labels near their
 * members' own numbers, so their alarms can be read as one short run too. */
INLINE bool may_wake(const bodies_wake_lanes *lane, int first, int end) {
    uint least = UINT32_MAX;
    int most = BODIES_AWAKE;
    for (int body = first; body < end; body++) {
        least = (uint)lane->island[body] < least ? (uint)lane->island[body] : least;
        most = lane->island[body] > most ? lane->island[body] : most;
    }
    if (most == BODIES_AWAKE)
        return false;
    return most - (int)least > LONGEST_RUN || next_set(lane->alarm, (int)least, most + 1) <= most;
}

REF_STAGE(bodies, wake, 32768) {
    for (int first = work.begin; first < work.end; first += RUN) {
        const int end = first + RUN < work.end ? first + RUN : work.end;
        if (!may_wake(lane, first, end))
            continue;
        for (int body = first; body < end; body++) {
            if (lane->island[body] == BODIES_AWAKE || lane->alarm[lane->island[body]] == 0)
                continue;
            lane->island[body] = BODIES_AWAKE;
            lane->calm[body] = 0;
        }
    }
}
