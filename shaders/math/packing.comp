#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/math/compiler_layout.h"

STAGE(math_apply_params, MATH_WORDS)
#include "math/words.glsl"

// Two normal halves: no exponent is all zeros or all ones.
uint halves(uint bits) {
    return (bits & 0xfbfffbffu) | 0x08000800u;
}

void main() {
    uint a = own_word(0), b = own_word(1), c = own_word(2);
    give(0, packUnorm4x8(unpackUnorm4x8(a).wzyx));
    give(1, packSnorm4x8(unpackSnorm4x8(a).yzwx));
    give(2, packUnorm2x16(unpackUnorm2x16(b).yx));
    give(3, packSnorm2x16(unpackSnorm2x16(b).yx));
    vec2 pair = unpackHalf2x16(halves(c));
    give(4, floatBitsToUint(pair.x));
    give(5, floatBitsToUint(pair.y));
    give(6, packHalf2x16(vec2(-pair.y, pair.x)));
    give(7, uint(int(a << 16) >> 24) + ((b >> 8) & 0xffu) + uint(int(c) >> 16));
}
