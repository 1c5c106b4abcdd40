/* Hit events: two for each hit, one of each body, side by side. If the substep has more hits than
 * it has room for, one more event counts the rest. */
#include "ref/bodies/words.h"

INLINE event_slot event_at(uint now, uint kind, int object, vec3 point, float value) {
    return (event_slot){
        now, kind, object, canonical(point.x), canonical(point.y), canonical(point.z), value};
}

INLINE vec3 point_of_hit(const bodies_announce_lanes *lane, const bodies_params *args,
                         const bodies_contact *contact) {
    const bool on_a = contact->body_a != BODIES_NONE;
    const int body = on_a ? contact->body_a : contact->body_b;
    const vec3 arm = vector_of(lane->constraints, BLOCK_START(contact->place, CONSTRAINT_WORDS),
                               (on_a ? CONSTRAINT_SIDE_A : CONSTRAINT_SIDE_B) + SIDE_ARM);
    return sum3(out_of(load_frame(lane->pose, args->stride, body), lane->traits[body].centre),
                sum3(lane->movers[body].shift, arm));
}

REF_STAGE(bodies, announce, 8192) {
    for (int index = work.begin; index < work.end; index++) {
        if (index > args->most_hits)
            continue;
        const bodies_contact *contact = &lane->contacts[lane->hit_list[index].element];
        const uint now = work.substep + 1u;
        const int slot = args->first_hit +
                         (int)(now % (uint)BODIES_HIT_SUBSTEPS) * (2 * args->most_hits + 1) +
                         2 * index;
        const vec3 point = point_of_hit(lane, args, contact);
        if (index == args->most_hits) {
            lane->events[slot] = event_at(now, BODIES_HITS_DROPPED_EVENT, BODIES_NONE, point,
                                          (float)((int)lane->hit_extent[0].count - index));
            continue;
        }
        const float speed = lane->impulses[BLOCK_START(contact->place, IMPULSE_WORDS) +
                                           IMPULSE_IMPACT * BODIES_BLOCK];
        lane->events[slot] =
            event_at(now, BODIES_HIT_EVENT, (int)lane->ledger[lane->shapes[contact->a].body].number,
                     point, speed);
        lane->events[slot + 1] =
            event_at(now, BODIES_HIT_EVENT, (int)lane->ledger[lane->shapes[contact->b].body].number,
                     point, speed);
    }
}
