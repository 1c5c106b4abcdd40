#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "core/image_layout.h"
#include "systems/math/compiler_layout.h"

STAGE(math_apply_params, MATH_WORDS)
#include "math/words.glsl"

layout(binding = SCRATCH_IMAGE_BINDING, r32ui) uniform coherent uimage2D words;
layout(binding = SCRATCH_IMAGE_BINDING + 1, rgba8i) uniform coherent iimage2D bytes;

void meet() {
    memoryBarrierImage();
    barrier();
}

void main() {
    uint a = own_word(0), b = own_word(1), c = own_word(2), place = gl_LocalInvocationID.x;
    int row = this_element() / GROUP_SIZE;
    ivec2 own = ivec2(place, row), other = ivec2(place ^ MATH_NEIGHBOUR, row);
    imageStore(words, own, uvec4(a));
    imageStore(bytes, own, ivec4(b << 24, b << 16, b << 8, b) >> 24);
    meet();
    ivec4 texel = imageLoad(bytes, other);
    for (int i = 0; i < 4; i++)
        give(i, uint(texel[i]));
    give(4, imageAtomicAdd(words, other, b));
    meet();
    give(5, imageAtomicMax(words, own, c));
    meet();
    uvec4 last = imageLoad(words, other);
    give(6, last.x);
    give(7, last.y + 2u * last.z + 4u * last.w);
}
