/* Reads a constraint. `at` is where its words begin in "bodies.constraints". */
#ifndef REF_BODIES_WORDS_H
#define REF_BODIES_WORDS_H

#include "ref/bodies/algebra.h"
#include "systems/bodies/solver_layout.h"

INLINE float word_of(const float *constraints, int at, int word) {
    return constraints[at + word * BODIES_BLOCK];
}

INLINE vec3 vector_of(const float *constraints, int at, int word) {
    return load_vector(constraints, BODIES_BLOCK, at + word * BODIES_BLOCK);
}

INLINE vec3 row_of(const float *constraints, int at, int point) {
    const int word = CONSTRAINT_POINTS + point * POINT_WORDS + POINT_ROW;
    return (vec3){1.0f, word_of(constraints, at, word), word_of(constraints, at, word + 1)};
}

#endif
