/* Which shapes make a pair, and which pairs a shape keeps when it has too many. */
#ifndef REF_BODIES_PAIRING_H
#define REF_BODIES_PAIRING_H

#include "ref/bodies/box.h"

#define FIXED_FIRST 1e9f /* m: outranks any overlap */

INLINE bool may_collide(const bodies_proxy *proxies, const float *boxes, int shape, int other) {
    return proxies[shape].cell != BODIES_NO_CELL && proxies[other].cell != BODIES_NO_CELL &&
           proxies[shape].body != proxies[other].body &&
           ((proxies[shape].flags | proxies[other].flags) & PROXY_MASSIVE) != 0 &&
           boxes_meet(load_box(boxes, shape), load_box(boxes, other));
}

/* What cannot yield comes first, and then what overlaps most deeply. */
INLINE float urgency(const bodies_proxy *proxies, const float *boxes, int shape, int other) {
    const vec3 overlap = overlap_of(load_box(boxes, shape), load_box(boxes, other));
    const bool yields = (proxies[other].flags & PROXY_MASSIVE) != 0;
    return yields ? overlap.x + overlap.y + overlap.z : FIXED_FIRST;
}

#endif
