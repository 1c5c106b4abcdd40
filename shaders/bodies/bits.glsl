// The twin of ref/bodies/bits.h.
#ifndef BODIES_BITS_GLSL
#define BODIES_BITS_GLSL

#include "bodies/algebra.glsl"

int lowest_bit(uint word) {
    return ((floatBitsToInt(float(int(word & (0u - word)))) >> 23) & 255) - 127;
}

int ranked_bit(uint word, uint rank) {
    for (uint passed = 0u; passed < rank; passed++)
        word &= word - 1u;
    return lowest_bit(word);
}

#endif
