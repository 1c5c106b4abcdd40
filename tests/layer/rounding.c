/* Makes a shader's products round toward zero, on a driver that rounds them to nearest.
 *
 * Rounding up adds 1 to a float's bits, and so flips the last of them. An integer product of the
 * two significands gives the last bit before rounding; where it differs, the 1 is taken back. */
#include "rewrite.h"

enum { FRACTION_BITS = 23, EXPONENT_BITS = 8, EXPONENT_MASK = 0xff, TOP_BIT = 31 };

/* With its hidden 1 in the top bit. */
static uint32_t significand(rewriter *self, uint32_t number) {
    const uint32_t bits = VALUE(self, SpvOpBitcast, AS_WORD, number);
    const uint32_t raised = with_constant(self, SpvOpShiftLeftLogical, bits, EXPONENT_BITS);
    return with_constant(self, SpvOpBitwiseOr, raised, 1u << TOP_BIT);
}

/* Its lowest bit is the last bit of the product before rounding. */
static uint32_t truncated_significand(rewriter *self, uint32_t a, uint32_t b) {
    const uint32_t first = significand(self, a), second = significand(self, b);
    const uint32_t wide = VALUE(self, SpvOpUMulExtended, AS_WORD_PAIR, first, second);
    const uint32_t high = VALUE(self, SpvOpCompositeExtract, AS_WORD, wide, 1);
    const uint32_t carry = with_constant(self, SpvOpShiftRightLogical, high, TOP_BIT);
    const uint32_t spare_bits = with_constant(self, SpvOpIAdd, carry, EXPONENT_BITS - 1);
    return VALUE(self, SpvOpShiftRightLogical, AS_WORD, high, spare_bits);
}

/* 0 for a zero or a denormal, which stays as it is; else 1. */
static uint32_t is_normal(rewriter *self, uint32_t bits) {
    const uint32_t lowered = with_constant(self, SpvOpShiftRightLogical, bits, FRACTION_BITS);
    const uint32_t exponent = with_constant(self, SpvOpBitwiseAnd, lowered, EXPONENT_MASK);
    const uint32_t carried = with_constant(self, SpvOpIAdd, exponent, EXPONENT_MASK);
    return with_constant(self, SpvOpShiftRightLogical, carried, EXPONENT_BITS);
}

static uint32_t truncated_product(rewriter *self, const uint32_t *instruction, uint32_t component) {
    const uint32_t a = component_of(self, instruction[AT_FIRST], component),
                   b = component_of(self, instruction[AT_SECOND], component);
    const uint32_t product = VALUE(self, SpvOpFMul, AS_FLOAT, a, b);
    const uint32_t nearest = VALUE(self, SpvOpBitcast, AS_WORD, product);
    const uint32_t flipped =
        VALUE(self, SpvOpBitwiseXor, AS_WORD, nearest, truncated_significand(self, a, b));
    const uint32_t excess =
        VALUE(self, SpvOpBitwiseAnd, AS_WORD, flipped, is_normal(self, nearest));
    const uint32_t truncated = VALUE(self, SpvOpISub, AS_WORD, nearest, excess);
    return VALUE(self, SpvOpBitcast, AS_FLOAT, truncated);
}

static bool is_product(const rewriter *self, const uint32_t *instruction) {
    (void)self;
    const SpvOp opcode = spirv_opcode(*instruction);
    return opcode == SpvOpFMul || opcode == SpvOpVectorTimesScalar;
}

const rewrite_rule rounding_to_zero = {is_product, truncated_product};
