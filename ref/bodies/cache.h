/* What a pair's manifold says of the pose in which it was made. */
#ifndef REF_BODIES_CACHE_H
#define REF_BODIES_CACHE_H

#include "ref/bodies/algebra.h"
#include "systems/bodies/collision_layout.h"

/* How the other body has moved since, as the reference body sees it. */
INLINE frame drift_of(const float *manifolds, int slot, frame seen_now) {
    const int at = slot * MANIFOLD_WORDS;
    const quaternion then = {load_vector(manifolds, 1, at + MANIFOLD_ROTATION),
                             manifolds[at + MANIFOLD_ROTATION + 3]};
    const quaternion turn = composed(seen_now.rotation, reversed(then));
    return (frame){difference3(seen_now.position,
                               rotated(turn, load_vector(manifolds, 1, at + MANIFOLD_POSITION))),
                   turn};
}

#endif
