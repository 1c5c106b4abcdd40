/* Random numbers as a hash of (seed, element, use), so that no order of work changes them. */
#ifndef REF_COMMON_RANDOM_H
#define REF_COMMON_RANDOM_H

#include "ref/stage.h"

/* Two multiply-xorshift rounds, with the constants of Chris Wellons's "lowbias32". */
INLINE uint scrambled(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

INLINE uint random_bits(uint seed, uint element, uint use) {
    return scrambled(scrambled(scrambled(seed) + use) ^ element);
}

/* The top 24 bits as a fraction: at least 0 and under 1. */
INLINE float fraction_of(uint bits) {
    return (float)(int)(bits >> 8) * 5.96046448e-8f;
}

#endif
