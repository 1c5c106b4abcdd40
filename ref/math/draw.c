/* Draws operands evenly over the bits of a range, so every octave gets its share, and mixes in the
 * range's edges. */
#include "ref/common/random.h"
#include "systems/math/layout.h"

INLINE uint below(uint limit, uint bits) {
    return (uint)((uint64_t)limit * bits >> 32);
}

INLINE uint drawn(const uint *edge_bits, math_range range, uint choices) {
    const uint bits = scrambled(choices);
    const bool dense = (choices & MATH_DENSE_CHOICE) != 0 && range.span > MATH_DENSE_SPAN;
    const uint size = (choices & MATH_EDGE_CHOICE) == 0
                          ? edge_bits[range.first_edge + below(range.edge_count, bits)]
                          : range.top - below(dense ? MATH_DENSE_SPAN : range.span, bits);
    return size | (choices & range.sign_mask);
}

REF_STAGE(math, draw, 16384) {
    for (int operand = 0; operand < args->operand_count; operand++) {
        const uint use = work.substep * MATH_MAX_OPERANDS + (uint)operand;
        for (int element = work.begin; element < work.end; element++)
            lane->operands[operand * args->stride + element] = drawn(
                lane->edges, args->ranges[operand], random_bits(args->seed, (uint)element, use));
    }
}
