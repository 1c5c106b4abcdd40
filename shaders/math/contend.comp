#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/math/layout.h"

STAGE(math_apply_params, MATH_CONTEND)
#include "math/operands.glsl"

uint bin_of(uint bits) {
    return (bits % MATH_BINS) >> (bits >> 29);
}

void main() {
    int element = this_element();
    if (element >= element_count)
        return;
    uint value = word(0, element), bin = bin_of(scrambled(word(1, element)));
    atomicAdd(lane_sums[bin], int(value));
    atomicMax(lane_maxima[bin], substep << (32 - MATH_BID_BITS) | value >> MATH_BID_BITS);
    atomicOr(lane_flags[bin], int(1u << (value & 31u)));
}
