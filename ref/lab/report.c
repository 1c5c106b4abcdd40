/* Writes an object's first ignition, its first vent, or its fizzle: every particle a dud, and none
 * vented. A slot may still hold the event of an object that was removed. */
#include "ref/lab/particle.h"

INLINE void report_once(const lab_report_lanes *lane, const lab_params *args, int object, uint kind,
                        uint particle, uint now) {
    event_slot *slot = &lane->events[LAB_OBJECT_EVENTS * object + (int)kind];
    const int number = lane->objects[object].number;
    if (slot->time != 0 && slot->object == number)
        return;
    const vec2 at = scaled2(load2(lane->position, args->stride, (int)particle), args->cell);
    *slot = (event_slot){now, kind, number, at.x, at.y, 0.0f, 0.0f};
}

REF_STAGE(lab, report, 65536) {
    const uint now = work.substep + 1;
    for (int object = work.begin; object < work.end; object++) {
        const lab_tally tally = lane->tally[object];
        const int first = lane->objects[object].first, count = lane->objects[object].count;
        if (tally.first_ignited != 0)
            report_once(lane, args, object, LAB_IGNITE_EVENT, ~tally.first_ignited, now);
        if (tally.first_vented != 0)
            report_once(lane, args, object, LAB_VENT_EVENT, ~tally.first_vented, now);
        else if (tally.first_ignited != 0 && tally.duds == (uint)count)
            report_once(lane, args, object, LAB_FIZZLE_EVENT, (uint)(first + count / 2), now);
    }
}
