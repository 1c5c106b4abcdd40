/* Sets of up to 31 things, as the bits of a word. */
#ifndef REF_BODIES_BITS_H
#define REF_BODIES_BITS_H

#include "ref/bodies/algebra.h"

/* Of a word that is not 0. */
INLINE int lowest_bit(uint word) {
    return __builtin_ctz(word);
}

/* The set bit that has `rank` others under it. */
INLINE int ranked_bit(uint word, uint rank) {
    for (uint passed = 0u; passed < rank; passed++)
        word &= word - 1u;
    return lowest_bit(word);
}

#endif
