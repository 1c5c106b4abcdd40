/* The probes of what no effect's shader does. C and GLSL both include this file.
 *
 * Each takes three operands of any bits, and gives MATH_RESULTS words an element, each in a plane.
 * Its count is a whole number of groups. */
#ifndef SYSTEMS_MATH_COMPILER_LAYOUT_H
#define SYSTEMS_MATH_COMPILER_LAYOUT_H

#include "systems/math/layout.h"

#define MATH_RESULTS 8
#define MATH_GROUP_BINS 8u /* that the invocations of one group contend for */
#define MATH_NEIGHBOUR 37u /* its place is an invocation's own, XOR this: in another subgroup */

#define MATH_WORDS(SLOT)          \
    SLOT(0, READ, uint, operands) \
    SLOT(1, WRITE, uint, words)
DECLARE_STAGE(math, bit_fields, math_apply_params, MATH_WORDS)
DECLARE_STAGE(math, components, math_apply_params, MATH_WORDS)
DECLARE_STAGE(math, images, math_apply_params, MATH_WORDS)
DECLARE_STAGE(math, narrow, math_apply_params, MATH_WORDS)
DECLARE_STAGE(math, packing, math_apply_params, MATH_WORDS)
DECLARE_STAGE(math, remainders, math_apply_params, MATH_WORDS)
DECLARE_STAGE(math, subgroups, math_apply_params, MATH_WORDS)
DECLARE_STAGE(math, wide, math_apply_params, MATH_WORDS)
DECLARE_STAGE(math, zeroed_memory, math_apply_params, MATH_WORDS)

#define MATH_EXCHANGE(SLOT) \
    MATH_WORDS(SLOT)        \
    SLOT(2, ATOMIC, int, sums)
DECLARE_STAGE(math, exchange, math_apply_params, MATH_EXCHANGE)

#endif
