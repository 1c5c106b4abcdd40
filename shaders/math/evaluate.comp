#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/math/layout.h"

STAGE(math_apply_params, MATH_EVALUATE)
#include "math/operands.glsl"

float evaluated(int function, uint bits, float a, float b, float c, float d) {
    vec2 first = vec2(a, b), second = vec2(c, d);
    switch (function) {
    case MATH_LESSER:
        return canonical(lesser(a, b));
    case MATH_GREATER:
        return canonical(greater(a, b));
    case MATH_CLAMPED:
        return canonical(clamped(a, b, c));
    case MATH_SATURATED:
        return canonical(saturated(a));
    case MATH_MAGNITUDE:
        return canonical(magnitude(a));
    case MATH_LERP:
        return canonical(lerp(a, b, c));
    case MATH_SMOOTH_STEP:
        return canonical(smooth_step(edges(a, b), c));
    case MATH_RECIPROCAL:
        return reciprocal(a);
    case MATH_RECIPROCAL_ROOT:
        return reciprocal_root(a);
    case MATH_ROOT:
        return root(a);
    case MATH_EXPONENTIAL:
        return exponential(a);
    case MATH_SUM2:
        return canonical((first + second).y);
    case MATH_DIFFERENCE2:
        return canonical((first - second).x);
    case MATH_SCALED2:
        return canonical((first * c).y);
    case MATH_DOT2:
        return canonical(dot2(first, second));
    case MATH_UNIT2_X:
        return canonical(unit2(first).x);
    case MATH_UNIT2_Y:
        return canonical(unit2(first).y);
    case MATH_COSINE:
        return canonical(direction(a).x);
    case MATH_SINE:
        return canonical(direction(a).y);
    default:
        return canonical(fraction_of(bits));
    }
}

void main() {
    int element = this_element();
    if (element < element_count)
        lane_results[element] =
            evaluated(args.function, word(0, element), number(0, element), number(1, element),
                      number(2, element), number(3, element));
}
