/* Applies one float operation, or two that a compiler is tempted to merge. The raw product is
 * stored as it comes, denormal or signed zero. */
#include "ref/math/operands.h"

#include <math.h>

INLINE float operated(int function, float a, float b, float c) {
    switch (function) {
    case MATH_ADD:
        return a + b;
    case MATH_SUBTRACT:
        return a - b;
    case MATH_MULTIPLY:
    case MATH_RAW_PRODUCT:
        return a * b;
    case MATH_CONVERT:
        return (float)bits_of(a);
    case MATH_TRUNCATE:
        return (float)(int)a;
    case MATH_FLOOR:
        return floorf(a);
    case MATH_MULTIPLY_SUBTRACT:
        return a * b - c;
    default:
        return (a + b) - b;
    }
}

REF_STAGE(math, operate, PROBE_GRAIN) {
    const uint *in = lane->operands;
    for (int element = work.begin; element < work.end; element++) {
        const float result = operated(args->function, number(in, args, 0, element),
                                      number(in, args, 1, element), number(in, args, 2, element));
        lane->results[element] = args->function == MATH_RAW_PRODUCT ? result : canonical(result);
    }
}
