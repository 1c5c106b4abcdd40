#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/layout.h"

STAGE(crater_repair_params, CRATER_REPAIR)
#include "crater/job.glsl"

struct span {
    int begin, end;
};

span next_span(inout uint number, int low, int high) {
    int first = low >> CRATER_BRICK_SHIFT;
    uint bricks = uint(((high + CRATER_BRICK_LAST) >> CRATER_BRICK_SHIFT) - first);
    int begin = (first + int(number % bricks)) * CRATER_BRICK_SIDE;
    number /= bricks;
    return span(max(begin, low), min(begin + CRATER_BRICK_SIDE, high));
}

void main() {
    uint number;
    if (!find_element(number))
        return;
    span x = next_span(number, args.low.x, args.high.x);
    span z = next_span(number, args.low.z, args.high.z);
    span y = next_span(number, args.low.y, args.high.y);
    uint row = (1u << (x.end - x.begin)) - 1u;
    for (ivec3 at = ivec3(x.begin, y.begin, 0); at.y < y.end; at.y++)
        for (at.z = z.begin; at.z < z.end; at.z++)
            lane_gone[word_of(at)] &= ~(row * bit_of(at));
}
