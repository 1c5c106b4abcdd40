// The twin of ref/bodies/pairing.h.
#ifndef BODIES_PAIRING_GLSL
#define BODIES_PAIRING_GLSL

#include "bodies/box.glsl"

#define FIXED_FIRST 1e9

bool may_collide(int shape, int other) {
    return lane_proxies[shape].cell != BODIES_NO_CELL &&
           lane_proxies[other].cell != BODIES_NO_CELL &&
           lane_proxies[shape].body != lane_proxies[other].body &&
           ((lane_proxies[shape].flags | lane_proxies[other].flags) & PROXY_MASSIVE) != 0 &&
           boxes_meet(load_box(shape), load_box(other));
}

float urgency(int shape, int other) {
    vec3 overlap = overlap_of(load_box(shape), load_box(other));
    bool yields = (lane_proxies[other].flags & PROXY_MASSIVE) != 0;
    return yields ? overlap.x + overlap.y + overlap.z : FIXED_FIRST;
}

#endif
