// The twin of ref/bodies/box.h.
#ifndef BODIES_BOX_GLSL
#define BODIES_BOX_GLSL

#include "bodies/algebra.glsl"

struct box {
    vec3 low, high;
};

#define NO_BOX (box(vec3(BODIES_HUGE), vec3(-BODIES_HUGE)))

box load_box(int shape) {
    int at = shape * BODIES_BOX_WORDS;
    return box(LOAD_VECTOR(lane_boxes, 1, at), LOAD_VECTOR(lane_boxes, 1, at + 3));
}

box joined(box a, box b) {
    return box(lesser3(a.low, b.low), greater3(a.high, b.high));
}

box widened(box a, float by) {
    return box(a.low - vec3(by), a.high + vec3(by));
}

vec3 overlap_of(box a, box b) {
    return lesser3(a.high, b.high) - greater3(a.low, b.low);
}

float least_of(vec3 a) {
    return lesser(lesser(a.x, a.y), a.z);
}

bool boxes_meet(box a, box b) {
    return least_of(overlap_of(a, b)) >= 0.0;
}

#endif
