#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/math/layout.h"

STAGE(math_draw_params, MATH_DRAW)

uint below(uint limit, uint bits) {
    uint high, low;
    umulExtended(limit, bits, high, low);
    return high;
}

uint drawn(math_range range, uint choices) {
    uint bits = scrambled(choices);
    uint span = (choices & MATH_DENSE_CHOICE) != 0 ? min(range.span, MATH_DENSE_SPAN) : range.span;
    uint size = (choices & MATH_EDGE_CHOICE) == 0
                    ? lane_edges[range.first_edge + below(range.edge_count, bits)]
                    : range.top - below(span, bits);
    return size | (choices & range.sign_mask);
}

void main() {
    int element = this_element();
    if (element >= element_count)
        return;
    for (int operand = 0; operand < args.operand_count; operand++) {
        uint choices = random_bits(args.seed, element, substep * MATH_MAX_OPERANDS + operand);
        lane_operands[operand * args.stride + element] = drawn(args.ranges[operand], choices);
    }
}
