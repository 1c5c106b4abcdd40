#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/math/compiler_layout.h"

STAGE(math_apply_params, MATH_WORDS)
#include "math/words.glsl"

shared uvec4 quads[GROUP_SIZE / 4];

void main() {
    uint a = own_word(0), b = own_word(1), c = own_word(2), place = gl_LocalInvocationID.x;
    uvec4 own = uvec4(a, b, c, a ^ b);
    own[c % 4u] = ~a;
    if ((b & 16u) != 0u)
        own.wy = own.xz;
    own[a % 4u] += own[b % 4u];
    quads[place / 4u][place % 4u] = a;
    barrier();
    if (place % 4u == 0u)
        quads[place / 4u].z += b;
    if (place % 4u == 1u)
        quads[place / 4u].y ^= c;
    barrier();
    uvec4 other = quads[(place ^ MATH_NEIGHBOUR) / 4u];
    for (int i = 0; i < 4; i++) {
        give(i, own[i]);
        give(4 + i, other[i]);
    }
}
