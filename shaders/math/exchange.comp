#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/math/compiler_layout.h"

STAGE(math_apply_params, MATH_EXCHANGE)
#include "math/words.glsl"

shared uint cells[GROUP_SIZE];
shared uint bins[MATH_GROUP_BINS];

#define ADD_BY_EXCHANGE(type, target, value)                           \
    for (type seen = type(0);;) {                                      \
        type found = atomicCompSwap(target, seen, seen + type(value)); \
        if (found == seen)                                             \
            break;                                                     \
        seen = found;                                                  \
    }

void main() {
    uint a = own_word(0), b = own_word(1), c = own_word(2), place = gl_LocalInvocationID.x;
    cells[place] = a;
    if (place < MATH_GROUP_BINS)
        bins[place] = 0u;
    barrier();
    give(0, atomicCompSwap(cells[place], a ^ (c & 1u), b));
    give(1, atomicCompSwap(cells[place], b, c));
    give(2, atomicExchange(cells[place], a + b));
    give(3, atomicXor(cells[place], c));
    give(4, atomicAnd(cells[place], b));
    give(5, atomicMin(cells[place], a));
    ADD_BY_EXCHANGE(uint, bins[b % MATH_GROUP_BINS], a)
    ADD_BY_EXCHANGE(int, lane_sums[c % MATH_BINS], a)
    barrier();
    give(6, cells[place ^ MATH_NEIGHBOUR]);
    give(7, bins[place % MATH_GROUP_BINS]);
}
