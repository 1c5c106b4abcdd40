/* What a pair's manifold says of the pose in which it was made. */
#ifndef REF_BODIES_CACHE_H
#define REF_BODIES_CACHE_H

#include "ref/bodies/algebra.h"
#include "systems/bodies/collision_layout.h"

/* The other body, as the reference body saw it then. */
INLINE frame seen_then(const float *manifolds, int slot) {
    const int at = slot * MANIFOLD_WORDS;
    return (frame){
        load_vector(manifolds, 1, at + MANIFOLD_POSITION),
        {load_vector(manifolds, 1, at + MANIFOLD_ROTATION), manifolds[at + MANIFOLD_ROTATION + 3]}};
}

/* How it has moved since. */
INLINE frame drift_of(frame then, frame now) {
    const quaternion turn = composed(now.rotation, reversed(then.rotation));
    return (frame){difference3(now.position, rotated(turn, then.position)), turn};
}

#endif
