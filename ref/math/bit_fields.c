/* Extracts, inserts, counts and reverses bits. Fields may be empty, or the whole word. */
#include "ref/math/words.h"

INLINE int highest_bit(uint value) {
    return value ? 31 - __builtin_clz(value) : -1;
}

static void compute(probe_input in, uint *out) {
    const uint offset = in.c % 32, count = (in.c >> 8) % (33 - offset);
    const uint mask = (uint)((UINT64_C(1) << count) - 1);
    const int shifted = (int)in.b >> offset;
    out[0] = in.a >> offset & mask;
    out[1] = count ? (uint)sign_extended(in.a >> offset, count) : 0;
    out[2] = (in.a & ~(mask << offset)) | (in.b & mask) << offset;
    out[3] = (uint)(sign_extended(in.a >> 8, 8) + sign_extended(in.b >> 3, 29));
    for (uint bit = 0; bit < 32; bit++) {
        out[4] |= (in.a >> bit & 1) << (31 - bit);
        out[5] += in.a >> bit & 1;
    }
    out[6] = in.a << offset ? (uint)__builtin_ctz(in.a << offset) : UINT32_MAX;
    out[7] = (uint)(highest_bit(in.a >> offset) * 64 +
                    highest_bit((uint)(shifted < 0 ? ~shifted : shifted)));
}

REF_STAGE(math, bit_fields, PROBE_GRAIN) {
    for (int element = work.begin; element < work.end; element++)
        give_all(lane->words, args, element, compute, lane->operands);
}
