// Hit events: two for each hit, one of each body, side by side.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_ANNOUNCE)

#include "bodies/words.glsl"

event_slot event_at(uint now, uint kind, int object, vec3 point, float value) {
    return event_slot(now, kind, object, canonical(point.x), canonical(point.y), canonical(point.z),
                      value);
}

vec3 point_of_hit(bodies_contact contact) {
    bool on_a = contact.body_a != BODIES_NONE;
    int body = on_a ? contact.body_a : contact.body_b;
    vec3 arm = vector_of(BLOCK_START(contact.place, CONSTRAINT_WORDS),
                         (on_a ? CONSTRAINT_SIDE_A : CONSTRAINT_SIDE_B) + SIDE_ARM);
    return out_of(LOAD_FRAME(lane_pose, args.stride, body), lane_traits[body].centre) +
           (lane_movers[body].shift + arm);
}

void main() {
    int index = this_element();
    if (index >= int(lane_hit_extent[0].count))
        return;
    if (index > args.most_hits)
        return;
    bodies_contact contact = lane_contacts[lane_hit_list[index].element];
    uint now = substep + 1u;
    int slot = args.first_hit + int(now % uint(BODIES_HIT_SUBSTEPS)) * (2 * args.most_hits + 1) +
               2 * index;
    vec3 point = point_of_hit(contact);
    if (index == args.most_hits) {
        lane_events[slot] = event_at(now, BODIES_HITS_DROPPED_EVENT, BODIES_NONE, point,
                                     float(int(lane_hit_extent[0].count) - index));
        return;
    }
    float speed =
        lane_impulses[BLOCK_START(contact.place, IMPULSE_WORDS) + IMPULSE_IMPACT * BODIES_BLOCK];
    lane_events[slot] = event_at(
        now, BODIES_HIT_EVENT, int(lane_ledger[lane_shapes[contact.a].body].number), point, speed);
    lane_events[slot + 1] = event_at(
        now, BODIES_HIT_EVENT, int(lane_ledger[lane_shapes[contact.b].body].number), point, speed);
}
