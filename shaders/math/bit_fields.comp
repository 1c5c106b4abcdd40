#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/math/compiler_layout.h"

STAGE(math_apply_params, MATH_WORDS)
#include "math/words.glsl"

void main() {
    uint a = own_word(0), b = own_word(1), c = own_word(2);
    int offset = int(c % 32u), count = int((c >> 8) % uint(33 - offset));
    give(0, bitfieldExtract(a, offset, count));
    give(1, uint(bitfieldExtract(int(a), offset, count)));
    give(2, bitfieldInsert(a, b, offset, count));
    give(3, uint(bitfieldExtract(int(a), 8, 8) + bitfieldExtract(int(b), 3, 29)));
    give(4, bitfieldReverse(a));
    give(5, uint(bitCount(a)));
    give(6, uint(findLSB(a << offset)));
    give(7, uint(findMSB(a >> offset) * 64 + findMSB(int(b) >> offset)));
}
