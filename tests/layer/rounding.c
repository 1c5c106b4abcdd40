/* Makes a shader's products round toward zero, on a driver that rounds them to nearest.
 *
 * Rounding up adds 1 to a float's bits, and so flips the last of them. An integer product of the
 * two significands gives the last bit before rounding; where it differs, the 1 is taken back. */
#include "rewrite.h"

#include <stdlib.h>

enum { FRACTION_BITS = 23, EXPONENT_BITS = 8, EXPONENT_MASK = 0xff, TOP_BIT = 31, MAX_WIDTH = 4 };

static const uint32_t constant_values[] = {EXPONENT_BITS - 1, EXPONENT_BITS, FRACTION_BITS,
                                           TOP_BIT,           EXPONENT_MASK, 1u << TOP_BIT};
enum { CONSTANT_COUNT = sizeof constant_values / sizeof *constant_values };

typedef struct {
    uint32_t width;  /* of a vector type */
    bool is_product; /* of a value */
} id_facts;

typedef struct {
    new_module out;
    uint32_t next_id, float_type, uint_type, pair_type, first_constant;
    id_facts *ids;
} rewriter;

#define EMIT(self, opcode, ...)                         \
    emit(self, opcode, (const uint32_t[]){__VA_ARGS__}, \
         sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

static void emit(rewriter *self, SpvOp opcode, const uint32_t *operands, size_t count) {
    const uint32_t first = spirv_first_word(opcode, (uint32_t)count + 1);
    module_append(&self->out, &first, 1);
    module_append(&self->out, operands, count);
}

static uint32_t binary(rewriter *self, SpvOp opcode, uint32_t type, uint32_t a, uint32_t b) {
    const uint32_t result = self->next_id++;
    EMIT(self, opcode, type, result, a, b);
    return result;
}

static uint32_t cast(rewriter *self, uint32_t type, uint32_t value) {
    const uint32_t result = self->next_id++;
    EMIT(self, SpvOpBitcast, type, result, value);
    return result;
}

static uint32_t with_constant(rewriter *self, SpvOp opcode, uint32_t value, uint32_t constant) {
    uint32_t index = 0;
    while (index + 1 < CONSTANT_COUNT && constant_values[index] != constant)
        index++;
    return binary(self, opcode, self->uint_type, value, self->first_constant + index);
}

/* With its hidden 1 in the top bit. */
static uint32_t significand(rewriter *self, uint32_t number) {
    const uint32_t bits = cast(self, self->uint_type, number);
    const uint32_t raised = with_constant(self, SpvOpShiftLeftLogical, bits, EXPONENT_BITS);
    return with_constant(self, SpvOpBitwiseOr, raised, 1u << TOP_BIT);
}

/* Its lowest bit is the last bit of the product before rounding. */
static uint32_t truncated_significand(rewriter *self, uint32_t a, uint32_t b) {
    const uint32_t first = significand(self, a), second = significand(self, b);
    const uint32_t wide = binary(self, SpvOpUMulExtended, self->pair_type, first, second);
    const uint32_t high = binary(self, SpvOpCompositeExtract, self->uint_type, wide, 1);
    const uint32_t carry = with_constant(self, SpvOpShiftRightLogical, high, TOP_BIT);
    const uint32_t spare_bits = with_constant(self, SpvOpIAdd, carry, EXPONENT_BITS - 1);
    return binary(self, SpvOpShiftRightLogical, self->uint_type, high, spare_bits);
}

/* 0 for a zero or a denormal, which stays as it is; else 1. */
static uint32_t is_normal(rewriter *self, uint32_t bits) {
    const uint32_t lowered = with_constant(self, SpvOpShiftRightLogical, bits, FRACTION_BITS);
    const uint32_t exponent = with_constant(self, SpvOpBitwiseAnd, lowered, EXPONENT_MASK);
    const uint32_t carried = with_constant(self, SpvOpIAdd, exponent, EXPONENT_MASK);
    return with_constant(self, SpvOpShiftRightLogical, carried, EXPONENT_BITS);
}

static uint32_t product(rewriter *self, uint32_t a, uint32_t b) {
    const uint32_t word = self->uint_type;
    const uint32_t nearest = cast(self, word, binary(self, SpvOpFMul, self->float_type, a, b));
    const uint32_t flipped =
        binary(self, SpvOpBitwiseXor, word, nearest, truncated_significand(self, a, b));
    const uint32_t excess = binary(self, SpvOpBitwiseAnd, word, flipped, is_normal(self, nearest));
    return cast(self, self->float_type, binary(self, SpvOpISub, word, nearest, excess));
}

static void replace_product(rewriter *self, const uint32_t *instruction) {
    const uint32_t type = instruction[1], result = instruction[2], a = instruction[3],
                   b = instruction[4];
    const uint32_t width = self->ids[type].width;
    if (width == 0) {
        const uint32_t scalar = product(self, a, b);
        EMIT(self, SpvOpCopyObject, type, result, scalar);
        return;
    }
    uint32_t operands[2 + MAX_WIDTH] = {type, result};
    for (uint32_t i = 0; i < width; i++) {
        const uint32_t factor = spirv_opcode(*instruction) == SpvOpVectorTimesScalar
                                    ? b
                                    : binary(self, SpvOpCompositeExtract, self->float_type, b, i);
        operands[2 + i] =
            product(self, binary(self, SpvOpCompositeExtract, self->float_type, a, i), factor);
    }
    emit(self, SpvOpCompositeConstruct, operands, 2 + width);
}

static bool is_product(SpvOp opcode) {
    return opcode == SpvOpFMul || opcode == SpvOpVectorTimesScalar;
}

static void survey(rewriter *self, spirv_module module) {
    FOR_EACH_INSTRUCTION (at, module) {
        const uint32_t *instruction = module.words + at;
        const SpvOp opcode = spirv_opcode(*instruction);
        if (opcode == SpvOpTypeFloat)
            self->float_type = instruction[1];
        else if (opcode == SpvOpTypeInt && instruction[3] == 0)
            self->uint_type = instruction[1];
        else if (opcode == SpvOpTypeVector)
            self->ids[instruction[1]].width = instruction[3];
        else if (is_product(opcode))
            self->ids[instruction[2]].is_product = true;
    }
}

static void declare_constants(rewriter *self) {
    self->pair_type = self->next_id++;
    EMIT(self, SpvOpTypeStruct, self->pair_type, self->uint_type, self->uint_type);
    self->first_constant = self->next_id;
    for (size_t i = 0; i < CONSTANT_COUNT; i++, self->next_id++)
        EMIT(self, SpvOpConstant, self->uint_type, self->next_id, constant_values[i]);
}

new_module with_products_rounded_to_zero(spirv_module module) {
    rewriter self = {.next_id = module.words[SPIRV_BOUND_WORD]};
    self.ids = calloc(self.next_id, sizeof *self.ids);
    if (!self.ids)
        give_up("a shader", "out of memory");
    survey(&self, module);
    module_append(&self.out, module.words, SPIRV_HEADER_WORDS);
    FOR_EACH_INSTRUCTION (at, module) {
        const uint32_t *instruction = module.words + at;
        const SpvOp opcode = spirv_opcode(*instruction);
        if (opcode == SpvOpFunction && !self.pair_type)
            declare_constants(&self);
        /* What replaces a product is no arithmetic, and may not keep its NoContraction. */
        if (is_product(opcode))
            replace_product(&self, instruction);
        else if (opcode != SpvOpDecorate || !self.ids[instruction[1]].is_product)
            module_append(&self.out, instruction, spirv_length(*instruction));
    }
    self.out.words[SPIRV_BOUND_WORD] = self.next_id;
    free(self.ids);
    return self.out;
}
