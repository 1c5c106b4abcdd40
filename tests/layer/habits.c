/* Sound but unusual drivers. The bounds are those of "Precision and Operation of SPIR-V
 * Instructions", in the Vulkan specification's appendix on the SPIR-V environment. */
#include "rewrite.h"

#include <spirv/unified1/GLSL.std.450.h>

#define EXPONENT_BITS 0x7f800000u
#define SIGN_BIT 0x80000000u
#define DIVISION_ULPS 2.5
#define INVERSE_ROOT_ULPS 2.0
#define EXP_ULPS 3.0 /* and 2 more for each unit of the argument's size */
#define ROUNDING_ULPS 0.501

static bool calls(const uint32_t *instruction, uint32_t built_in) {
    return spirv_opcode(*instruction) == SpvOpExtInst && instruction[AT_BUILT_IN] == built_in;
}

static uint32_t widened(rewriter *self, uint32_t value, uint32_t component) {
    const uint32_t single = component_of(self, value, component);
    return VALUE(self, SpvOpFConvert, AS_DOUBLE, single);
}

static uint32_t times(rewriter *self, uint32_t value, double factor) {
    return VALUE(self, SpvOpFMul, AS_DOUBLE, value, double_constant(self, factor));
}

static uint32_t plus(rewriter *self, uint32_t value, double term) {
    return VALUE(self, SpvOpFAdd, AS_DOUBLE, value, double_constant(self, term));
}

/* Fusing. A product of two floats is exact as a double. */

static bool is_free_product(const rewriter *self, uint32_t value) {
    const SpvOp opcode = spirv_opcode(*definition_of(self, value));
    return (opcode == SpvOpFMul || opcode == SpvOpVectorTimesScalar) && may_contract(self, value);
}

static bool may_fuse(const rewriter *self, const uint32_t *instruction) {
    const SpvOp opcode = spirv_opcode(*instruction);
    return calls(instruction, GLSLstd450Fma) || ((opcode == SpvOpFAdd || opcode == SpvOpFSub) &&
                                                 may_contract(self, instruction[AT_RESULT]) &&
                                                 (is_free_product(self, instruction[AT_FIRST]) ||
                                                  is_free_product(self, instruction[AT_SECOND])));
}

static uint32_t exact_product(rewriter *self, const uint32_t *factors, uint32_t component) {
    const uint32_t a = widened(self, factors[0], component),
                   b = widened(self, factors[1], component);
    return VALUE(self, SpvOpFMul, AS_DOUBLE, a, b);
}

static uint32_t fused(rewriter *self, const uint32_t *instruction, uint32_t component) {
    const bool is_call = calls(instruction, GLSLstd450Fma);
    const uint32_t left = instruction[AT_FIRST],
                   right = instruction[is_call ? AT_BUILT_IN_ARGUMENT + 2 : AT_SECOND];
    uint32_t a = 0, b = 0;
    if (is_call || is_free_product(self, left)) {
        a = exact_product(self,
                          is_call ? instruction + AT_BUILT_IN_ARGUMENT
                                  : definition_of(self, left) + AT_FIRST,
                          component);
        b = widened(self, right, component);
    } else {
        a = widened(self, left, component);
        b = exact_product(self, definition_of(self, right) + AT_FIRST, component);
    }
    const uint32_t sum =
        VALUE(self, is_call ? SpvOpFAdd : spirv_opcode(*instruction), AS_DOUBLE, a, b);
    return VALUE(self, SpvOpFConvert, AS_FLOAT, sum);
}

const rewrite_rule fusing = {may_fuse, fused};

/* Erring. Each function is taken in doubles, and then moved as far as its bound lets it. */

static uint32_t float_bits(rewriter *self, uint32_t wide) {
    const uint32_t single = VALUE(self, SpvOpFConvert, AS_FLOAT, wide);
    return VALUE(self, SpvOpBitcast, AS_WORD, single);
}

/* The sign bit of the error of a result, if that is positive. */
static uint32_t error_sign(rewriter *self, uint32_t bits, bool reversed) {
    const double lean = rewriter_settings(self)->value;
    if (lean == 0)
        return with_constant(self, SpvOpShiftLeftLogical, bits, 31);
    return word_constant(self, (lean < 0) != reversed ? SIGN_BIT : 0);
}

static uint32_t off_by(rewriter *self, uint32_t truth, uint32_t ulps, bool reversed) {
    const uint32_t nearest = float_bits(self, truth);
    /* A truth just under a power of two has the smaller ULP, although it rounds to that power. */
    const uint32_t lowered = float_bits(self, times(self, truth, 1 - 0x1p-24));
    const uint32_t power = with_constant(self, SpvOpBitwiseAnd, lowered, EXPONENT_BITS | SIGN_BIT);
    const uint32_t turned =
        VALUE(self, SpvOpBitwiseXor, AS_WORD, power, error_sign(self, nearest, reversed));
    const uint32_t unit = VALUE(self, SpvOpBitcast, AS_FLOAT, turned);
    const uint32_t ulp = times(self, VALUE(self, SpvOpFConvert, AS_DOUBLE, unit), 0x1p-23);
    const uint32_t error = VALUE(self, SpvOpFMul, AS_DOUBLE, ulp, plus(self, ulps, -ROUNDING_ULPS));
    const uint32_t moved = float_bits(self, VALUE(self, SpvOpFAdd, AS_DOUBLE, truth, error));
    /* Past the next power of two, the last rounding would go too far. */
    const uint32_t stays =
        VALUE(self, SpvOpIEqual, AS_BOOL, power,
              with_constant(self, SpvOpBitwiseAnd, moved, EXPONENT_BITS | SIGN_BIT));
    const uint32_t chosen = VALUE(self, SpvOpSelect, AS_WORD, stays, moved, nearest);
    return VALUE(self, SpvOpBitcast, AS_FLOAT, chosen);
}

static uint32_t quotient(rewriter *self, uint32_t a, uint32_t b) {
    const uint32_t truth = VALUE(self, SpvOpFDiv, AS_DOUBLE, a, b);
    return off_by(self, truth, double_constant(self, DIVISION_ULPS), false);
}

static uint32_t inverse_root(rewriter *self, uint32_t built_ins, uint32_t x, bool reversed) {
    const uint32_t root = VALUE(self, SpvOpExtInst, AS_DOUBLE, built_ins, GLSLstd450Sqrt, x);
    const uint32_t truth = VALUE(self, SpvOpFDiv, AS_DOUBLE, double_constant(self, 1), root);
    return off_by(self, truth, double_constant(self, INVERSE_ROOT_ULPS), reversed);
}

/* There is no exp of a double: this is Taylor's series of a small part of x, squared back up. */
static uint32_t exponential(rewriter *self, uint32_t built_ins, uint32_t x) {
    enum { TERMS = 7, SQUARINGS = 10 };
    const uint32_t part = times(self, x, 1.0 / (1 << SQUARINGS));
    uint32_t truth = double_constant(self, 1);
    for (int term = TERMS; term > 0; term--)
        truth =
            plus(self, times(self, VALUE(self, SpvOpFMul, AS_DOUBLE, truth, part), 1.0 / term), 1);
    for (int i = 0; i < SQUARINGS; i++)
        truth = VALUE(self, SpvOpFMul, AS_DOUBLE, truth, truth);
    const uint32_t size = VALUE(self, SpvOpExtInst, AS_DOUBLE, built_ins, GLSLstd450FAbs, x);
    return off_by(self, truth, plus(self, times(self, size, 2), EXP_ULPS), false);
}

static bool may_err(const rewriter *self, const uint32_t *instruction) {
    (void)self;
    return spirv_opcode(*instruction) == SpvOpFDiv || calls(instruction, GLSLstd450Sqrt) ||
           calls(instruction, GLSLstd450InverseSqrt) || calls(instruction, GLSLstd450Exp);
}

static uint32_t erred(rewriter *self, const uint32_t *instruction, uint32_t component) {
    if (spirv_opcode(*instruction) == SpvOpFDiv) {
        const uint32_t a = widened(self, instruction[AT_FIRST], component);
        return quotient(self, a, widened(self, instruction[AT_SECOND], component));
    }
    const uint32_t built_ins = instruction[AT_FIRST],
                   x = widened(self, instruction[AT_BUILT_IN_ARGUMENT], component);
    if (calls(instruction, GLSLstd450Exp))
        return exponential(self, built_ins, x);
    if (calls(instruction, GLSLstd450InverseSqrt))
        return inverse_root(self, built_ins, x, false);
    /* A root's bound is that of 1 / inversesqrt(x), and here both errors go the same way. */
    const uint32_t inverse = inverse_root(self, built_ins, x, true);
    const uint32_t divisor = VALUE(self, SpvOpFConvert, AS_DOUBLE, inverse);
    return quotient(self, double_constant(self, 1), divisor);
}

const rewrite_rule erring = {may_err, erred};

/* Flushing. */

static uint32_t flushed(rewriter *self, uint32_t number, bool flips_zero) {
    const uint32_t bits = VALUE(self, SpvOpBitcast, AS_WORD, number);
    const uint32_t exponent = with_constant(self, SpvOpBitwiseAnd, bits, EXPONENT_BITS);
    const uint32_t tiny = VALUE(self, SpvOpIEqual, AS_BOOL, exponent, word_constant(self, 0));
    const uint32_t sign = with_constant(self, SpvOpBitwiseAnd, bits, SIGN_BIT);
    const uint32_t zero = with_constant(self, SpvOpBitwiseXor, sign, flips_zero ? SIGN_BIT : 0);
    const uint32_t chosen = VALUE(self, SpvOpSelect, AS_WORD, tiny, zero, bits);
    return VALUE(self, SpvOpBitcast, AS_FLOAT, chosen);
}

static bool may_flush(const rewriter *self, const uint32_t *instruction) {
    (void)self;
    const SpvOp opcode = spirv_opcode(*instruction);
    return opcode == SpvOpFAdd || opcode == SpvOpFSub || opcode == SpvOpFMul ||
           opcode == SpvOpVectorTimesScalar || opcode == SpvOpFDiv || opcode == SpvOpFNegate;
}

static uint32_t with_flushing(rewriter *self, const uint32_t *instruction, uint32_t component) {
    const SpvOp opcode = spirv_opcode(*instruction);
    const size_t count = spirv_length(*instruction) - AT_FIRST;
    uint32_t operands[2] = {0};
    for (size_t i = 0; i < count; i++)
        operands[i] =
            flushed(self, component_of(self, instruction[AT_FIRST + i], component), false);
    return flushed(self,
                   emit_value(self, opcode == SpvOpVectorTimesScalar ? SpvOpFMul : opcode, AS_FLOAT,
                              operands, count),
                   true);
}

const rewrite_rule flushing = {may_flush, with_flushing};
