#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/math/compiler_layout.h"

STAGE(math_apply_params, MATH_WORDS)
#include "math/words.glsl"

// Vulkan leaves % of a negative number undefined. Compilers turn this into their own remainder.
int remainder(int a, int b) {
    return a - a / b * b;
}

void main() {
    uint c = own_word(2);
    int a = int(own_word(0)), b = int(own_word(1)) >> (c % 32u);
    b = b == 0 || b == -1 ? 3 : b;
    give(0, uint(a / b));
    give(1, uint(remainder(a, b)));
    give(2, uint(remainder(a, 7) + 16 * remainder(a, -5)));
    give(3, uint(remainder(a, 8) + 16 * remainder(a, -4)));
    give(4, uint(a / 7) ^ uint(a / -16));
    give(5, uint(a) / uint(b) + uint(a) / 7u);
    give(6, uint(a) % uint(b) + uint(a) % 1000u);
    give(7, uint((a & 0x7fffffff) % ((b & 0xffff) + 1)));
}
