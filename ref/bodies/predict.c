/* Narrow phase, contact caching and time of impact. A pair that has hardly moved keeps its
 * manifold. A fast one that bears no load is swept: it gets a speculative contact where it will
 * hit, and none if it will miss. */
#include "ref/bodies/bits.h"
#include "ref/bodies/block.h"
#include "ref/bodies/cache.h"
#include "ref/bodies/impact.h"
#include "ref/bodies/prediction.h"
#include "ref/bodies/roles.h"

#define FASTEST_SWING 0.8f /* rad: more than a body turns in a substep */

/* What tells whether a pair's manifold is still good. */
typedef struct {
    screw motion_a, motion_b;
    float lever_a, lever_b;
    frame under, over, then; /* the reference body, the other, and that as it was seen */
    vec3 middle;             /* of the smaller shape */
    float reach;
    float is_under; /* 1 if that is the reference, or else 0 */
} pair_motion;

/* Names the pair's shapes, and loads their motion. */
INLINE bodies_candidate load_pair(const bodies_predict_lanes *lane, const bodies_params *args,
                                  list_origin origin, float *block, int index) {
    const int shape = (int)origin.element;
    const int slot = ranked_bit((uint)lane->chosen[shape], origin.rank) * args->shapes + shape;
    const int other = lane->partners[slot];
    const int first = leads(lane->shapes, shape, other) ? shape : other,
              second = shape + other - first;
    const bodies_shape *a = &lane->shapes[first];
    const bodies_shape *b = &lane->shapes[second];
    const int reference = lane->pairs[slot].flipped != 0 ? second : first;
    const bodies_shape *under = &lane->shapes[reference];
    const bodies_shape *over = &lane->shapes[first + second - reference];
    const bodies_shape *smaller = under->reach < over->reach ? under : over;
    const pair_motion pair = {load_screw(lane->motion, args->stride, a->body),
                              load_screw(lane->motion, args->stride, b->body),
                              lever_of(a, lane->traits[a->body].centre),
                              lever_of(b, lane->traits[b->body].centre),
                              load_frame(lane->pose, args->stride, under->body),
                              load_frame(lane->pose, args->stride, over->body),
                              seen_then(lane->manifolds, slot),
                              smaller->middle,
                              smaller->reach,
                              smaller == under ? 1.0f : 0.0f};
    put_record(block, index, &pair, sizeof pair);
    return (bodies_candidate){
        slot, first, second, CANDIDATE_NEAR, 0.0f, a->radius + b->radius + BODIES_MARGIN, 0.0f, 0};
}

/* No two points of the shapes come nearer by more than this in the substep. */
INLINE float travel_of(const bodies_params *args, const float *block, int index) {
    pair_motion pair;
    get_record(block, index, &pair, sizeof pair);
    const float speed = lesser(taxicab(difference3(pair.motion_a.linear, pair.motion_b.linear)),
                               args->max_speed + args->max_speed);
    return speed * args->step +
           lesser(taxicab(pair.motion_a.angular) * args->step, FASTEST_SWING) * pair.lever_a +
           lesser(taxicab(pair.motion_b.angular) * args->step, FASTEST_SWING) * pair.lever_b;
}

/* A bound on how far the smaller shape has moved on the larger since the manifold was made. */
INLINE float distance_drifted(const float *block, int index) {
    pair_motion pair;
    get_record(block, index, &pair, sizeof pair);
    const frame seen = seen_from(pair.under, pair.over), drift = drift_of(pair.then, seen);
    const vec3 middle = pick3(pair.is_under > 0.0f, pair.middle, out_of(seen, pair.middle));
    const float half_swing = taxicab(drift.rotation.axis) * pair.reach;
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

INLINE void judge(const bodies_predict_lanes *lane, const bodies_params *args,
                  bodies_candidate *found, float travel, float drifted) {
    const bodies_pair_state pair = lane->pairs[found->slot];
    const float spare =
        pair.points == BODIES_NONE
            ? 0.0f
            : lane->manifolds[found->slot * MANIFOLD_WORDS + MANIFOLD_TOLERANCE] - travel;
    found->limit += travel;
    if (drifted < spare)
        found->status = CANDIDATE_KEPT;
    else if (travel > BODIES_MARGIN && (pair.points <= 0 || pair.cold != 0))
        sweep_pair(lane, args, found);
}

REF_STAGE(bodies, predict, 128) {
    float block[BLOCK_WORDS(pair_motion)] = {0}, travel[BODIES_BLOCK], drifted[BODIES_BLOCK];
    for (int first = work.begin; first < work.end; first += BODIES_BLOCK) {
        const int count = block_count(first, work.end);
        for (int index = 0; index < count; index++)
            lane->candidates[first + index] =
                load_pair(lane, args, lane->pair_list[first + index], block, index);
        SIMD
        for (int index = 0; index < BODIES_BLOCK; index++) {
            travel[index] = travel_of(args, block, index);
            drifted[index] = distance_drifted(block, index);
        }
        for (int index = 0; index < count; index++)
            judge(lane, args, &lane->candidates[first + index], travel[index], drifted[index]);
    }
}
