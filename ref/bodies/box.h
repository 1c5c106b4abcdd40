/* Axis-aligned boxes. */
#ifndef REF_BODIES_BOX_H
#define REF_BODIES_BOX_H

#include "ref/bodies/algebra.h"
#include "systems/bodies/collision_layout.h"

typedef struct {
    vec3 low, high;
} box;

#define NO_BOX ((box){all3(BODIES_HUGE), all3(-BODIES_HUGE)})

INLINE box load_box(const float *boxes, int shape) {
    const int at = shape * BODIES_BOX_WORDS;
    return (box){load_vector(boxes, 1, at), load_vector(boxes, 1, at + 3)};
}

INLINE box joined(box a, box b) {
    return (box){lesser3(a.low, b.low), greater3(a.high, b.high)};
}

INLINE box widened(box a, float by) {
    return (box){difference3(a.low, all3(by)), sum3(a.high, all3(by))};
}

/* On each axis; under 0 where they are apart. */
INLINE vec3 overlap_of(box a, box b) {
    return difference3(lesser3(a.high, b.high), greater3(a.low, b.low));
}

INLINE float least_of(vec3 a) {
    return lesser(lesser(a.x, a.y), a.z);
}

INLINE bool boxes_meet(box a, box b) {
    return least_of(overlap_of(a, b)) >= 0.0f;
}

#endif
