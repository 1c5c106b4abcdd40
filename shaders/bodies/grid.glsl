// The twin of ref/bodies/grid.h.
#ifndef BODIES_GRID_GLSL
#define BODIES_GRID_GLSL

#include "bodies/algebra.glsl"

#define DIGIT_BITS 5
#define DIGITS 3
#define LEVEL_SHIFT 27
#define FINEST_EXPONENT 122

struct spot {
    int x, y, z;
};

int level_for(float size) {
    return (floatBitsToInt(size) >> 23) + 1 - FINEST_EXPONENT;
}

int floored(float x) {
    int whole = int(x);
    return float(whole) > x ? whole - 1 : whole;
}

spot spot_of(vec3 point, int level) {
    vec3 cells = point * intBitsToFloat((254 - FINEST_EXPONENT - level) << 23);
    return spot(floored(cells.x), floored(cells.y), floored(cells.z));
}

uint cell_at(spot at, int level) {
    return (uint(level) << LEVEL_SHIFT) |
           uint(((at.x & 511) << 18) | ((at.y & 511) << 9) | (at.z & 511));
}

uint word_for(uint cell, int ending, int digits) {
    return scrambled(cell * 0x9e3779b1u + uint(ending + (1 << (digits * DIGIT_BITS)))) &
           args.grid_mask;
}

uint stamp_for(uint cell) {
    return word_for(cell, 0, 0) >> BODIES_STAMP_SHIFT;
}

#endif
