/* How a probe of compiler_layout.h is written: as a function from one element's operands, and those
 * of its work group, to its results. */
#ifndef REF_MATH_WORDS_H
#define REF_MATH_WORDS_H

#include "ref/math/operands.h"
#include "systems/math/compiler_layout.h"

typedef struct {
    uint a, b, c;
    uint place;           /* in its group */
    const uint *group[3]; /* the operands a, b and c, by place */
} probe_input;

INLINE probe_input input_of(const uint *operands, const math_apply_params *args, int element) {
    const uint *first = operands + element / GROUP_SIZE * GROUP_SIZE;
    return (probe_input){
        word(operands, args, 0, element),
        word(operands, args, 1, element),
        word(operands, args, 2, element),
        (uint)element % GROUP_SIZE,
        {first + args->offsets[0], first + args->offsets[1], first + args->offsets[2]}};
}

/* The low `bits` bits, as a signed number. */
INLINE int sign_extended(uint value, uint bits) {
    return (int)(value << (32 - bits)) >> (32 - bits);
}

INLINE void give_all(uint *words, const math_apply_params *args, int element,
                     void (*compute)(probe_input in, uint *out), const uint *operands) {
    uint out[MATH_RESULTS] = {0};
    compute(input_of(operands, args, element), out);
    /* The results' planes are as far apart as the operands'. */
    for (int result = 0; result < MATH_RESULTS; result++)
        words[result * args->offsets[1] + element] = out[result];
}

#endif
