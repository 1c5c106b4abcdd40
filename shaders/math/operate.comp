#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/math/layout.h"

STAGE(math_apply_params, MATH_OPERATE)
#include "math/operands.glsl"

float operated(int function, float a, float b, float c) {
    switch (function) {
    case MATH_ADD:
        return a + b;
    case MATH_SUBTRACT:
        return a - b;
    case MATH_MULTIPLY:
    case MATH_RAW_PRODUCT:
        return a * b;
    case MATH_CONVERT:
        return float(floatBitsToInt(a));
    case MATH_TRUNCATE:
        return float(int(a));
    case MATH_FLOOR:
        return floor(a);
    case MATH_MULTIPLY_SUBTRACT:
        return a * b - c;
    default:
        return (a + b) - b;
    }
}

void main() {
    int element = this_element();
    if (element >= element_count)
        return;
    float result =
        operated(args.function, number(0, element), number(1, element), number(2, element));
    lane_results[element] = args.function == MATH_RAW_PRODUCT ? result : canonical(result);
}
