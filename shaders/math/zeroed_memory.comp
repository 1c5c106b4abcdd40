#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_null_initializer : require
#include "common/prelude.glsl"
#include "systems/math/compiler_layout.h"

STAGE(math_apply_params, MATH_WORDS)
#include "math/words.glsl"

// An odd size, so that the invocations cannot clear it in equal shares.
const uint SPARE = 3u;
shared uint cells[MATH_RESULTS * GROUP_SIZE + SPARE] = {};

void main() {
    uint a = own_word(0), place = gl_LocalInvocationID.x;
    for (uint i = 0u; i < MATH_RESULTS; i++)
        atomicAdd(cells[i * GROUP_SIZE + place + i / (MATH_RESULTS - 1u) * SPARE], a + i);
    barrier();
    for (uint i = 0u; i < MATH_RESULTS; i++)
        give(int(i),
             cells[i * GROUP_SIZE + (place ^ MATH_NEIGHBOUR) + i / (MATH_RESULTS - 1u) * SPARE]);
}
