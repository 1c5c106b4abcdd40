#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/math/layout.h"

STAGE(math_apply_params, MATH_COUNT)
#include "math/operands.glsl"

int counted(int function, uint a, uint b, uint c) {
    switch (function) {
    case MATH_BEYOND:
        return beyond(uintBitsToFloat(a), magnitude(uintBitsToFloat(b))) ? 1 : 0;
    case MATH_TO_FIXED:
        return to_fixed(uintBitsToFloat(a));
    case MATH_SCRAMBLED:
        return int(scrambled(a));
    default:
        return int(random_bits(a, b, c));
    }
}

void main() {
    int element = this_element();
    if (element < element_count)
        lane_results[element] =
            counted(args.function, word(0, element), word(1, element), word(2, element));
}
