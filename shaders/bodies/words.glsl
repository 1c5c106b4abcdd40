// The twin of ref/bodies/words.h.
#ifndef BODIES_WORDS_GLSL
#define BODIES_WORDS_GLSL

#include "bodies/algebra.glsl"

float word_of(int at, int word) {
    return lane_constraints[at + word * BODIES_BLOCK];
}

vec3 vector_of(int at, int word) {
    return LOAD_VECTOR(lane_constraints, BODIES_BLOCK, at + word * BODIES_BLOCK);
}

vec3 row_of(int at, int point) {
    int word = CONSTRAINT_POINTS + point * POINT_WORDS + POINT_ROW;
    return vec3(1.0, word_of(at, word), word_of(at, word + 1));
}

#endif
