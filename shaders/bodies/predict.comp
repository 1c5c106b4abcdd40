// Narrow phase, contact caching and time of impact.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_PREDICT)

#include "bodies/bits.glsl"
#include "bodies/cache.glsl"
#include "bodies/impact.glsl"
#include "bodies/prediction.glsl"
#include "bodies/roles.glsl"

#define FASTEST_SWING 0.8

float travel_of(bodies_shape a, bodies_shape b) {
    screw of_a = LOAD_SCREW(lane_motion, args.stride, a.body),
          of_b = LOAD_SCREW(lane_motion, args.stride, b.body);
    float speed = lesser(taxicab(of_a.linear - of_b.linear), args.max_speed + args.max_speed);
    return speed * args.step +
           lesser(taxicab(of_a.angular) * args.step, FASTEST_SWING) *
               lever_of(a, lane_traits[a.body].centre) +
           lesser(taxicab(of_b.angular) * args.step, FASTEST_SWING) *
               lever_of(b, lane_traits[b.body].centre);
}

float distance_drifted(int slot, int under, int over) {
    frame seen = seen_from(LOAD_FRAME(lane_pose, args.stride, lane_shapes[under].body),
                           LOAD_FRAME(lane_pose, args.stride, lane_shapes[over].body));
    frame drift = drift_of(slot, seen);
    bool is_under = lane_shapes[under].reach < lane_shapes[over].reach;
    vec3 middle = is_under ? lane_shapes[under].middle : out_of(seen, lane_shapes[over].middle);
    float half_swing = taxicab(drift.rotation.axis) * lane_shapes[is_under ? under : over].reach;
    return taxicab(out_of(drift, middle) - middle) + (half_swing + half_swing);
}

void sweep_pair(inout bodies_candidate found) {
    bool a_larger = lane_shapes[found.a].reach >= lane_shapes[found.b].reach;
    bodies_shape large = lane_shapes[a_larger ? found.a : found.b];
    bodies_shape small = lane_shapes[a_larger ? found.b : found.a];
    impact hit = impact_of(large, small, predicted(large.body), predicted(small.body));
    found.time = hit.happens ? canonical(hit.time) : 0.0;
    if (!hit.happens && hit.first_gap > TOUCHING_GAP) {
        found.status = CANDIDATE_APART;
        found.clearance = hit.first_gap - BODIES_MARGIN;
    }
}

void main() {
    int index = this_element();
    if (index >= int(lane_pair_extent[0].count))
        return;
    int shape = int(lane_pair_list[index].element);
    int slot =
        ranked_bit(uint(lane_chosen[shape]), lane_pair_list[index].rank) * args.shapes + shape;
    int other = lane_partners[slot];
    int first = leads(shape, other) ? shape : other, second = shape + other - first;
    bodies_shape a = lane_shapes[first];
    bodies_shape b = lane_shapes[second];
    bodies_pair_state pair = lane_pairs[slot];
    float travel = travel_of(a, b);
    float spare = pair.points == BODIES_NONE
                      ? 0.0
                      : lane_manifolds[slot * MANIFOLD_WORDS + MANIFOLD_TOLERANCE] - travel;
    bodies_candidate found = {
        slot, first, second, CANDIDATE_NEAR, 0.0, a.radius + b.radius + BODIES_MARGIN + travel,
        0.0,  0};
    if (spare > 0.0 && distance_drifted(slot, pair.flipped != 0 ? second : first,
                                        pair.flipped != 0 ? first : second) < spare)
        found.status = CANDIDATE_KEPT;
    else if (travel > BODIES_MARGIN && (pair.points <= 0 || pair.cold != 0))
        sweep_pair(found);
    lane_candidates[index] = found;
}
