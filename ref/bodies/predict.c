/* Narrow phase, contact caching and time of impact. A pair that has hardly moved keeps its
 * manifold. A fast one that bears no load is swept: it gets a speculative contact where it will
 * hit, and none if it will miss. */
#include "ref/bodies/bits.h"
#include "ref/bodies/cache.h"
#include "ref/bodies/impact.h"
#include "ref/bodies/prediction.h"
#include "ref/bodies/roles.h"

#define FASTEST_SWING 0.8f /* rad: more than a body turns in a substep */

/* No two points of the shapes come nearer by more than this in the substep. */
INLINE float travel_of(const bodies_predict_lanes *lane, const bodies_params *args,
                       const bodies_shape *a, const bodies_shape *b) {
    const screw of_a = load_screw(lane->motion, args->stride, a->body),
                of_b = load_screw(lane->motion, args->stride, b->body);
    const float speed =
        lesser(taxicab(difference3(of_a.linear, of_b.linear)), args->max_speed + args->max_speed);
    return speed * args->step +
           lesser(taxicab(of_a.angular) * args->step, FASTEST_SWING) *
               lever_of(a, lane->traits[a->body].centre) +
           lesser(taxicab(of_b.angular) * args->step, FASTEST_SWING) *
               lever_of(b, lane->traits[b->body].centre);
}

/* A bound on how far the smaller shape has moved on the larger since the manifold was made. */
INLINE float distance_drifted(const bodies_predict_lanes *lane, const bodies_params *args, int slot,
                              int under, int over) {
    const frame seen = seen_from(load_frame(lane->pose, args->stride, lane->shapes[under].body),
                                 load_frame(lane->pose, args->stride, lane->shapes[over].body));
    const frame drift = drift_of(lane->manifolds, slot, seen);
    const bool is_under = lane->shapes[under].reach < lane->shapes[over].reach;
    const vec3 middle =
        is_under ? lane->shapes[under].middle : out_of(seen, lane->shapes[over].middle);
    const float half_swing =
        taxicab(drift.rotation.axis) * lane->shapes[is_under ? under : over].reach;
    return taxicab(difference3(out_of(drift, middle), middle)) + (half_swing + half_swing);
}

INLINE void sweep_pair(const bodies_predict_lanes *lane, const bodies_params *args,
                       bodies_candidate *found) {
    const bool a_larger = lane->shapes[found->a].reach >= lane->shapes[found->b].reach;
    const bodies_shape *large = &lane->shapes[a_larger ? found->a : found->b];
    const bodies_shape *small = &lane->shapes[a_larger ? found->b : found->a];
    const impact hit =
        impact_of(lane->hulls, large, small,
                  predicted(lane->traits, lane->pose, lane->motion, args, large->body),
                  predicted(lane->traits, lane->pose, lane->motion, args, small->body));
    found->time = hit.happens ? canonical(hit.time) : 0.0f;
    if (!hit.happens && hit.first_gap > TOUCHING_GAP) {
        found->status = CANDIDATE_APART;
        found->clearance = hit.first_gap - BODIES_MARGIN;
    }
}

REF_STAGE(bodies, predict, 128) {
    for (int index = work.begin; index < work.end; index++) {
        const int shape = (int)lane->pair_list[index].element;
        const int slot =
            ranked_bit((uint)lane->chosen[shape], lane->pair_list[index].rank) * args->shapes +
            shape;
        const int other = lane->partners[slot];
        const int first = leads(lane->shapes, shape, other) ? shape : other,
                  second = shape + other - first;
        const bodies_shape *a = &lane->shapes[first];
        const bodies_shape *b = &lane->shapes[second];
        const bodies_pair_state pair = lane->pairs[slot];
        const float travel = travel_of(lane, args, a, b);
        const float spare =
            pair.points == BODIES_NONE
                ? 0.0f
                : lane->manifolds[slot * MANIFOLD_WORDS + MANIFOLD_TOLERANCE] - travel;
        bodies_candidate found = {slot,   first,
                                  second, CANDIDATE_NEAR,
                                  0.0f,   a->radius + b->radius + BODIES_MARGIN + travel,
                                  0.0f,   0};
        if (spare > 0.0f && distance_drifted(lane, args, slot, pair.flipped != 0 ? second : first,
                                             pair.flipped != 0 ? first : second) < spare)
            found.status = CANDIDATE_KEPT;
        else if (travel > BODIES_MARGIN && (pair.points <= 0 || pair.cold != 0))
            sweep_pair(lane, args, &found);
        lane->candidates[index] = found;
    }
}
