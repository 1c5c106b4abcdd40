// Narrow phase, contact manifolds.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_COLLIDE)

#include "bodies/manifold.glsl"
#include "bodies/prediction.glsl"

#define TOLERANCE_SHARE 0.05
#define LEAST_TOLERANCE 0.0025
#define KEPT_CLEAR 0.01

void store_pose(int slot, int under, int over, float tolerance) {
    frame seen = seen_from(LOAD_FRAME(lane_pose, args.stride, under),
                           LOAD_FRAME(lane_pose, args.stride, over));
    int at = slot * MANIFOLD_WORDS;
    STORE_VECTOR(lane_manifolds, 1, at + MANIFOLD_POSITION, seen.position);
    STORE_VECTOR(lane_manifolds, 1, at + MANIFOLD_ROTATION, seen.rotation.axis);
    lane_manifolds[at + MANIFOLD_ROTATION + 3] = canonical(seen.rotation.w);
    lane_manifolds[at + MANIFOLD_TOLERANCE] = canonical(tolerance);
}

void store_point(int slot, int index, vec3 point, float gap) {
    int at = slot * MANIFOLD_WORDS + MANIFOLD_POINTS + index * MANIFOLD_POINT_WORDS;
    STORE_VECTOR(lane_manifolds, 1, at, point);
    lane_manifolds[at + 3] = canonical(gap);
}

vec3 surface_of(polygon found, vec3 point, bodies_shape over) {
    return point - found.normal * over.radius;
}

void store_present(int slot, polygon found, bodies_shape under, bodies_shape over) {
    STORE_VECTOR(lane_manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_NORMAL, found.normal);
    STORE_VECTOR(lane_manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_LEAD, ZERO3);
    for (int index = 0; index < found.count; index++) {
        vec3 point = point_at(found, index);
        store_point(slot, index, surface_of(found, point, over),
                    height_of(found, point) - (under.radius + over.radius));
    }
}

void store_future(int slot, polygon found, bodies_shape under, bodies_shape over, float time) {
    path lower = predicted(under.body);
    path upper = predicted(over.body);
    quaternion then = turned(lower.start.rotation, lower.turn * time);
    vec3 normal = rotated(then, found.normal), lead = (upper.shift - lower.shift) * time;
    vec3 apart = out_of(upper.start, upper.centre) - out_of(lower.start, lower.centre) + lead;
    vec3 stored = unrotated(lower.start.rotation, normal);
    STORE_VECTOR(lane_manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_NORMAL, stored);
    STORE_VECTOR(lane_manifolds, 1, slot * MANIFOLD_WORDS + MANIFOLD_LEAD, lead);
    for (int index = 0; index < found.count; index++) {
        vec3 point = point_at(found, index);
        vec3 arm = rotated(then, surface_of(found, point, over) - lower.centre);
        vec3 swing = cross3(upper.turn, arm - apart) - cross3(lower.turn, arm);
        float gap = height_of(found, point) - (under.radius + over.radius) -
                    dot3(normal, lead + swing * time);
        store_point(slot, index, lower.centre + unrotated(lower.start.rotation, arm),
                    greater(gap, 0.0));
    }
}

void remake(int worker, int index) {
    bodies_candidate pair = lane_candidates[index];
    int stride = 3 * PLANE_STRIDE(args.workers), slot = pair.slot;
    polygon found = {ZERO3, ZERO3, 0, 3 * worker, stride + 3 * worker, 2 * stride};
    bool flipped = false;
    if (pair.status == CANDIDATE_NEAR) {
        bodies_shape a = lane_shapes[pair.a];
        bodies_shape b = lane_shapes[pair.b];
        frame a_world = predicted_pose(a.body, pair.time);
        frame b_world = predicted_pose(b.body, pair.time);
        flipped = find_points(found, a, b, lane_axes[index], pair.grazes != 0,
                              seen_from(b_world, a_world), seen_from(a_world, b_world));
        reduce(found, pair.limit);
    }
    bodies_shape under = lane_shapes[flipped ? pair.b : pair.a];
    bodies_shape over = lane_shapes[flipped ? pair.a : pair.b];
    float tolerance =
        found.count == 0 ? greater(pair.clearance - KEPT_CLEAR, LEAST_TOLERANCE)
                         : lesser(lesser(under.reach, over.reach) * TOLERANCE_SHARE, BODIES_MARGIN);
    store_pose(slot, under.body, over.body, pair.time > 0.0 ? 0.0 : tolerance);
    lane_pairs[slot].points = found.count;
    lane_pairs[slot].flipped = flipped ? 1 : 0;
    if (found.count == 0) {
        lane_pairs[slot].colour = BODIES_NONE;
        lane_pairs[slot].cold = 1;
    } else if (pair.time > 0.0) {
        store_future(slot, found, under, over, pair.time);
    } else {
        store_present(slot, found, under, over);
    }
}

void disturb(bodies_proxy touched, bodies_proxy by) {
    if ((touched.flags & (PROXY_MASSIVE | PROXY_AWAKE)) == PROXY_MASSIVE &&
        (by.flags & (PROXY_AWAKE | PROXY_INTRUDING)) != 0)
        atomicOr(lane_alarm[lane_island[touched.body]], 1);
}

void main() {
    int worker = this_element();
    if (worker >= int(lane_worker_extent[0].count))
        return;
    int count = int(lane_pair_extent[0].count);
    for (int index = worker * count / args.workers; index < (worker + 1) * count / args.workers;
         index++) {
        if (lane_candidates[index].status != CANDIDATE_KEPT)
            remake(worker, index);
        if (lane_pairs[lane_candidates[index].slot].points == 0)
            continue;
        bodies_proxy a = lane_proxies[lane_candidates[index].a],
                     b = lane_proxies[lane_candidates[index].b];
        disturb(a, b);
        disturb(b, a);
    }
}
