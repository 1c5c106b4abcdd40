/* Unpacks 8-bit and 16-bit numbers to floats, and packs them in another order. Each comes back
 * as it was, but for the least signed one, which is -1 as its successor is. */
#include "ref/math/words.h"

INLINE uint rotated(uint value, uint bits) {
    return value >> bits | value << (32 - bits);
}

INLINE uint without_least(uint value, uint bits) {
    for (uint at = 0; at < 32; at += bits)
        value += (uint)(sign_extended(value >> at, bits) == -(1 << (bits - 1))) << at;
    return value;
}

/* The bits of the float that equals a normal half, whose exponent has a bias of 15. */
INLINE uint widened(uint half) {
    return (half & 0x8000) << 16 | (((half & 0x7fff) << 13) + ((127 - 15) << 23));
}

static void compute(probe_input in, uint *out) {
    const uint halves = (in.c & 0xfbfffbffu) | 0x08000800u;
    out[0] = __builtin_bswap32(in.a);
    out[1] = rotated(without_least(in.a, 8), 8);
    out[2] = rotated(in.b, 16);
    out[3] = rotated(without_least(in.b, 16), 16);
    out[4] = widened(halves);
    out[5] = widened(halves >> 16);
    out[6] = rotated(halves, 16) ^ 0x8000;
    out[7] = (uint)sign_extended(in.a >> 8, 8) + (in.b >> 8 & 0xff) + (uint)((int)in.c >> 16);
}

REF_STAGE(math, packing, PROBE_GRAIN) {
    for (int element = work.begin; element < work.end; element++)
        give_all(lane->words, args, element, compute, lane->operands);
}
