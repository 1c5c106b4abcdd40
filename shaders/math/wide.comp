#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#include "common/prelude.glsl"
#include "systems/math/compiler_layout.h"

STAGE(math_apply_params, MATH_WORDS)
#include "math/words.glsl"

uint folded(uint64_t value) {
    return uint(value) + 3u * uint(value >> 32);
}

void main() {
    uint a = own_word(0), b = own_word(1), c = own_word(2), shift = c % 64u;
    uint64_t x = pack64(uvec2(a, b)), y = uint64_t(a ^ b) << 32 | uint64_t(c);
    give(0, folded(x + y));
    give(1, folded(x - y));
    give(2, folded(x * y));
    give(3, folded(x << shift) ^ folded(y >> shift));
    give(4, folded(uint64_t(int64_t(x) >> shift)));
    give(5, folded(uint64_t(int64_t(int(a)) * int64_t(int(b)))));
    uint64_t divisor = (y >> shift) | 1ul;
    give(6, folded(x / divisor) ^ folded(x % divisor));
    give(7, uint(x < y) + 2u * uint(int64_t(x) < int64_t(y)));
}
