// The twin of ref/bodies/cache.h.
#ifndef BODIES_CACHE_GLSL
#define BODIES_CACHE_GLSL

#include "bodies/algebra.glsl"

frame drift_of(int slot, frame seen_now) {
    int at = slot * MANIFOLD_WORDS;
    quaternion then = {LOAD_VECTOR(lane_manifolds, 1, at + MANIFOLD_ROTATION),
                       lane_manifolds[at + MANIFOLD_ROTATION + 3]};
    quaternion turn = composed(seen_now.rotation, reversed(then));
    return frame(seen_now.position -
                     rotated(turn, LOAD_VECTOR(lane_manifolds, 1, at + MANIFOLD_POSITION)),
                 turn);
}

#endif
