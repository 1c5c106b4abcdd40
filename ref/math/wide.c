/* Arithmetic on 64-bit integers. Each result is folded into a word. */
#include "ref/math/words.h"

INLINE uint folded(uint64_t value) {
    return (uint)value + 3 * (uint)(value >> 32);
}

static void compute(probe_input in, uint *out) {
    const uint shift = in.c % 64;
    const uint64_t x = (uint64_t)in.b << 32 | in.a, y = (uint64_t)(in.a ^ in.b) << 32 | in.c;
    const uint64_t divisor = y >> shift | 1;
    out[0] = folded(x + y);
    out[1] = folded(x - y);
    out[2] = folded(x * y);
    out[3] = folded(x << shift) ^ folded(y >> shift);
    out[4] = folded((uint64_t)((int64_t)x >> shift));
    out[5] = folded((uint64_t)((int64_t)(int)in.a * (int)in.b));
    out[6] = folded(x / divisor) ^ folded(x % divisor);
    out[7] = (uint)(x < y) + 2 * (uint)((int64_t)x < (int64_t)y);
}

REF_STAGE(math, wide, PROBE_GRAIN) {
    for (int element = work.begin; element < work.end; element++)
        give_all(lane->words, args, element, compute, lane->operands);
}
