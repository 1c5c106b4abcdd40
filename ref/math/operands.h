#ifndef REF_MATH_OPERANDS_H
#define REF_MATH_OPERANDS_H

#include "ref/common/maths.h"
#include "systems/math/layout.h"

enum { PROBE_GRAIN = 16384 };

INLINE uint word(const uint *operands, const math_apply_params *args, int operand, int element) {
    return operands[args->offsets[operand] + element];
}

INLINE float number(const uint *operands, const math_apply_params *args, int operand, int element) {
    return float_of((int)word(operands, args, operand, element));
}

#endif
