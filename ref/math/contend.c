/* Atomic add, max and or into a few bins. Sums wrap, and so do not depend on order. */
#include "ref/common/atomics.h"
#include "ref/common/random.h"
#include "ref/math/operands.h"

/* The first bins are fought over; the last get so few values that each one shows. */
INLINE uint bin_of(uint bits) {
    return (bits % MATH_BINS) >> (bits >> 29);
}

REF_STAGE(math, contend, PROBE_GRAIN) {
    for (int element = work.begin; element < work.end; element++) {
        const uint value = word(lane->operands, args, 0, element);
        const uint bin = bin_of(scrambled(word(lane->operands, args, 1, element)));
        atomic_add(&lane->sums[bin], (int)value);
        atomic_max(&lane->maxima[bin],
                   work.substep << (32 - MATH_BID_BITS) | value >> MATH_BID_BITS);
        atomic_or(&lane->flags[bin], (int)(1u << (value & 31u)));
    }
}
