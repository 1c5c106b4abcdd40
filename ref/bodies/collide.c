/* Narrow phase, contact manifolds. Clips each near pair's faces, stores its manifold, and raises
 * the alarm for a sleeper that is touched. Each element is a worker with a run of the pairs. */
#include "ref/bodies/flags.h"
#include "ref/bodies/manifold.h"
#include "ref/bodies/prediction.h"

#define TOLERANCE_SHARE 0.05f   /* of the smaller shape's reach */
#define LEAST_TOLERANCE 0.0025f /* m: of a pair without points */
#define KEPT_CLEAR 0.01f /* m: such a pair is looked at again before it is nearer than this */

INLINE void store_pose(const bodies_collide_lanes *lane, const bodies_params *args, int slot,
                       int under, int over, float tolerance) {
    const frame seen = seen_from(load_frame(lane->pose, args->stride, under),
                                 load_frame(lane->pose, args->stride, over));
    const int at = slot * MANIFOLD_WORDS;
    store_vector(lane->manifolds, 1, at + MANIFOLD_POSITION, seen.position);
    store_vector(lane->manifolds, 1, at + MANIFOLD_ROTATION, seen.rotation.axis);
    lane->manifolds[at + MANIFOLD_ROTATION + 3] = canonical(seen.rotation.w);
    lane->manifolds[at + MANIFOLD_TOLERANCE] = canonical(tolerance);
}

INLINE void store_point(const bodies_collide_lanes *lane, int slot, int index, vec3 point,
                        float gap) {
    const int at = slot * MANIFOLD_WORDS + MANIFOLD_POINTS + index * MANIFOLD_POINT_WORDS;
    store_vector(lane->manifolds, 1, at, point);
    lane->manifolds[at + 3] = canonical(gap);
}

/* A point on the other shape's surface, of one on its core. */
INLINE vec3 surface_of(const polygon *found, vec3 point, const bodies_shape *over) {
    return difference3(point, scaled3(found->normal, over->radius));
}

INLINE void store_present(const bodies_collide_lanes *lane, int slot, const polygon *found,
                          const bodies_shape *under, const bodies_shape *over) {
    store_vector(lane->manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_NORMAL, found->normal);
    store_vector(lane->manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_LEAD, ZERO3);
    for (int index = 0; index < found->count; index++) {
        const vec3 point = point_at(lane->polygons, found, index);
        store_point(lane, slot, index, surface_of(found, point, over),
                    height_of(found, point) - (under->radius + over->radius));
    }
}

/* A speculative contact has the normal and the arms of the impact. Its gaps are those that the
 * solver's own linear motion would close by then. */
INLINE void store_future(const bodies_collide_lanes *lane, const bodies_params *args, int slot,
                         const polygon *found, const bodies_shape *under, const bodies_shape *over,
                         float time) {
    const path lower = predicted(lane->traits, lane->pose, lane->motion, args, under->body);
    const path upper = predicted(lane->traits, lane->pose, lane->motion, args, over->body);
    const quaternion then = turned(lower.start.rotation, scaled3(lower.turn, time));
    const vec3 normal = rotated(then, found->normal),
               lead = scaled3(difference3(upper.shift, lower.shift), time);
    const vec3 apart = sum3(
        difference3(out_of(upper.start, upper.centre), out_of(lower.start, lower.centre)), lead);
    const vec3 stored = unrotated(lower.start.rotation, normal);
    store_vector(lane->manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_NORMAL, stored);
    store_vector(lane->manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_LEAD, lead);
    for (int index = 0; index < found->count; index++) {
        const vec3 point = point_at(lane->polygons, found, index);
        const vec3 arm = rotated(then, difference3(surface_of(found, point, over), lower.centre));
        const vec3 swing =
            difference3(cross3(upper.turn, difference3(arm, apart)), cross3(lower.turn, arm));
        const float gap = height_of(found, point) - (under->radius + over->radius) -
                          dot3(normal, sum3(lead, scaled3(swing, time)));
        store_point(lane, slot, index, sum3(lower.centre, unrotated(lower.start.rotation, arm)),
                    greater(gap, 0.0f));
    }
}

INLINE void remake(const bodies_collide_lanes *lane, const bodies_params *args, int worker,
                   int index) {
    const bodies_candidate *pair = &lane->candidates[index];
    const int stride = 3 * PLANE_STRIDE(args->workers), slot = pair->slot;
    polygon found = {ZERO3, ZERO3, 0, 3 * worker, stride + 3 * worker, 2 * stride};
    bool flipped = false;
    if (pair->status == CANDIDATE_NEAR) {
        const bodies_shape *a = &lane->shapes[pair->a];
        const bodies_shape *b = &lane->shapes[pair->b];
        const frame a_world =
            predicted_pose(lane->traits, lane->pose, lane->motion, args, a->body, pair->time);
        const frame b_world =
            predicted_pose(lane->traits, lane->pose, lane->motion, args, b->body, pair->time);
        flipped = find_points(lane->hulls, lane->polygons, &found, a, b, &lane->axes[index],
                              pair->grazes != 0, seen_from(b_world, a_world),
                              seen_from(a_world, b_world));
        reduce(lane->polygons, &found, pair->limit);
    }
    const bodies_shape *under = &lane->shapes[flipped ? pair->b : pair->a];
    const bodies_shape *over = &lane->shapes[flipped ? pair->a : pair->b];
    const float tolerance =
        found.count == 0
            ? greater(pair->clearance - KEPT_CLEAR, LEAST_TOLERANCE)
            : lesser(lesser(under->reach, over->reach) * TOLERANCE_SHARE, BODIES_MARGIN);
    store_pose(lane, args, slot, under->body, over->body, pair->time > 0.0f ? 0.0f : tolerance);
    lane->pairs[slot].points = found.count;
    lane->pairs[slot].flipped = flipped ? 1 : 0;
    if (found.count == 0) {
        lane->pairs[slot].colour = BODIES_NONE;
        lane->pairs[slot].cold = 1;
    } else if (pair->time > 0.0f) {
        store_future(lane, args, slot, &found, under, over, pair->time);
    } else {
        store_present(lane, slot, &found, under, over);
    }
}

INLINE void disturb(const bodies_collide_lanes *lane, bodies_proxy touched, bodies_proxy by) {
    if ((touched.flags & (PROXY_MASSIVE | PROXY_AWAKE)) == PROXY_MASSIVE &&
        (by.flags & (PROXY_AWAKE | PROXY_INTRUDING)) != 0)
        raise_bits(&lane->alarm[lane->island[touched.body]], 1);
}

REF_STAGE(bodies, collide, 128) {
    for (int worker = work.begin; worker < work.end; worker++) {
        const int count = (int)lane->pair_extent[0].count;
        for (int index = worker * count / args->workers;
             index < (worker + 1) * count / args->workers; index++) {
            if (lane->candidates[index].status != CANDIDATE_KEPT)
                remake(lane, args, worker, index);
            if (lane->pairs[lane->candidates[index].slot].points == 0)
                continue;
            const bodies_proxy a = lane->proxies[lane->candidates[index].a],
                               b = lane->proxies[lane->candidates[index].b];
            disturb(lane, a, b);
            disturb(lane, b, a);
        }
    }
}
