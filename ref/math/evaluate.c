/* Applies one of the functions that give a float. Those whose results are always normal and not
 * zero are stored as they come, so that the whole of their range is compared. */
#include "ref/common/random.h"
#include "ref/math/operands.h"

INLINE float evaluated(int function, uint bits, float a, float b, float c, float d) {
    const vec2 first = {a, b}, second = {c, d};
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
        return canonical(smooth_step((edges){a, b}, c));
    case MATH_RECIPROCAL:
        return reciprocal(a);
    case MATH_RECIPROCAL_ROOT:
        return reciprocal_root(a);
    case MATH_ROOT:
        return root(a);
    case MATH_EXPONENTIAL:
        return exponential(a);
    case MATH_SUM2:
        return canonical(sum2(first, second).y);
    case MATH_DIFFERENCE2:
        return canonical(difference2(first, second).x);
    case MATH_SCALED2:
        return canonical(scaled2(first, c).y);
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

REF_STAGE(math, evaluate, PROBE_GRAIN) {
    const uint *in = lane->operands;
    for (int element = work.begin; element < work.end; element++)
        lane->results[element] =
            evaluated(args->function, word(in, args, 0, element), number(in, args, 0, element),
                      number(in, args, 1, element), number(in, args, 2, element),
                      number(in, args, 3, element));
}
