#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
#include "common/prelude.glsl"
#include "systems/math/compiler_layout.h"

STAGE(math_apply_params, MATH_WORDS)
#include "math/words.glsl"

shared uint8_t bytes[GROUP_SIZE];
shared int16_t shorts[GROUP_SIZE];

void main() {
    uint a = own_word(0), b = own_word(1), c = own_word(2), place = gl_LocalInvocationID.x;
    give(0, uint(int(int8_t(a) * int8_t(b) + int8_t(c))));
    give(1, uint(int(int16_t(a) * int16_t(b) - int16_t(c))));
    give(2, uint(int(int8_t(a) >> int8_t(c & 7u))) ^ uint(uint16_t(b) >> uint16_t(c & 15u)));
    give(3, pack32(unpack8(a).wzyx + unpack8(b)));
    give(4, pack32(unpack16(a).yx * unpack16(b)));
    give(5, uint(int8_t(a) < int8_t(b)) + 2u * uint(uint16_t(a) < uint16_t(b)));
    bytes[place] = uint8_t(a);
    shorts[place] = int16_t(b);
    barrier();
    give(6, uint(bytes[place ^ MATH_NEIGHBOUR]));
    give(7, uint(int(shorts[place ^ MATH_NEIGHBOUR])));
}
