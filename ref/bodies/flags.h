/* Cheap ways to set flags from many threads, and to skip elements that have none. */
#ifndef REF_BODIES_FLAGS_H
#define REF_BODIES_FLAGS_H

#include "ref/common/atomics.h"

/* An atomic or, which leaves the cache line shared if the bits are set already. */
/* NOLINTNEXTLINE(readability-non-const-parameter): it misses the built-in's store */
INLINE void raise_bits(int *target, int bits) {
    if ((__atomic_load_n(target, __ATOMIC_RELAXED) & bits) != bits)
        atomic_or(target, bits);
}

enum { SKIPPED_AT_ONCE = 64 };

/* The first element from `at` on that is not 0, or else `end`. */
INLINE int next_set(const int *flags, int at, int end) {
    for (; at + SKIPPED_AT_ONCE <= end && flags[at] == 0; at += SKIPPED_AT_ONCE) {
        int any = 0;
        for (int ahead = 0; ahead < SKIPPED_AT_ONCE; ahead++)
            any |= flags[at + ahead];
        if (any != 0)
            break;
    }
    while (at < end && flags[at] == 0)
        at++;
    return at;
}

#endif
