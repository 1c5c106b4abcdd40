/* Applies one of the functions that give an integer. */
#include "ref/common/random.h"
#include "ref/math/operands.h"

INLINE int counted(int function, uint a, uint b, uint c) {
    switch (function) {
    case MATH_BEYOND:
        return beyond(float_of((int)a), magnitude(float_of((int)b)));
    case MATH_TO_FIXED:
        return to_fixed(float_of((int)a));
    case MATH_SCRAMBLED:
        return (int)scrambled(a);
    default:
        return (int)random_bits(a, b, c);
    }
}

REF_STAGE(math, count, PROBE_GRAIN) {
    const uint *in = lane->operands;
    for (int element = work.begin; element < work.end; element++)
        lane->results[element] = counted(args->function, word(in, args, 0, element),
                                         word(in, args, 1, element), word(in, args, 2, element));
}
