/* What each instruction of an exact shader must give, by the SPIR-V specification. */
#include "conformance/spirv/values.h"

#include <math.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

enum { MOST_OPERANDS = 4, AT_BUILT_IN = 4, AT_ARGUMENTS = 5 };

typedef union {
    uint32_t u;
    int32_t s;
    float f;
} word;

#define BELOW_INT32_MAX 0x1p31f
#define FIELD_MASK(count) ((uint32_t)((UINT64_C(1) << (count)) - 1))

/* RULE(name, member of the result, its value, when it is defined), of the operands a, b, c and d.
 */
/* clang-format off */
#define OPERATIONS(RULE)                                                                        \
    RULE(FAdd, f, a.f + b.f, true)                                                              \
    RULE(FSub, f, a.f - b.f, true)                                                              \
    RULE(FMul, f, a.f * b.f, true)                                                              \
    RULE(FNegate, f, -a.f, true)                                                                \
    RULE(ConvertSToF, f, (float)a.s, true)                                                      \
    RULE(ConvertFToS, s, (int32_t)a.f, fabsf(a.f) < BELOW_INT32_MAX)                            \
    RULE(FOrdEqual, u, a.f == b.f, true)                                                        \
    RULE(FOrdNotEqual, u, a.f != b.f, true)                                                     \
    RULE(FUnordNotEqual, u, a.f != b.f, true)                                                   \
    RULE(FOrdLessThan, u, a.f < b.f, true)                                                      \
    RULE(FOrdLessThanEqual, u, a.f <= b.f, true)                                                \
    RULE(FOrdGreaterThan, u, a.f > b.f, true)                                                   \
    RULE(FOrdGreaterThanEqual, u, a.f >= b.f, true)                                             \
    RULE(IAdd, u, a.u + b.u, true)                                                              \
    RULE(ISub, u, a.u - b.u, true)                                                              \
    RULE(IMul, u, a.u * b.u, true)                                                              \
    RULE(SNegate, u, 0 - a.u, true)                                                             \
    RULE(UDiv, u, a.u / b.u, b.u != 0)                                                          \
    RULE(UMod, u, a.u % b.u, b.u != 0)                                                          \
    RULE(SDiv, s, a.s / b.s, b.s != 0 && (a.s != INT32_MIN || b.s != -1))                       \
    RULE(SMod, s, a.s % b.s, a.s >= 0 && b.s > 0)                                               \
    RULE(ShiftLeftLogical, u, a.u << b.u, b.u < WORD_BITS)                                      \
    RULE(ShiftRightLogical, u, a.u >> b.u, b.u < WORD_BITS)                                     \
    RULE(ShiftRightArithmetic, s, a.s >> b.u, b.u < WORD_BITS)                                  \
    RULE(BitwiseAnd, u, a.u & b.u, true)                                                        \
    RULE(BitwiseOr, u, a.u | b.u, true)                                                         \
    RULE(BitwiseXor, u, a.u ^ b.u, true)                                                        \
    RULE(Not, u, ~a.u, true)                                                                    \
    RULE(BitCount, s, __builtin_popcount(a.u), true)                                            \
    RULE(BitFieldUExtract, u, c.u ? a.u >> b.u & FIELD_MASK(c.u) : 0, is_field(b, c))           \
    RULE(BitFieldSExtract, s, signed_field(a, b, c), is_field(b, c))                            \
    RULE(BitFieldInsert, u, with_field(a, b, c, d), is_field(c, d))                             \
    RULE(IEqual, u, a.u == b.u, true)                                                           \
    RULE(INotEqual, u, a.u != b.u, true)                                                        \
    RULE(ULessThan, u, a.u < b.u, true)                                                         \
    RULE(ULessThanEqual, u, a.u <= b.u, true)                                                   \
    RULE(UGreaterThan, u, a.u > b.u, true)                                                      \
    RULE(UGreaterThanEqual, u, a.u >= b.u, true)                                                \
    RULE(SLessThan, u, a.s < b.s, true)                                                         \
    RULE(SLessThanEqual, u, a.s <= b.s, true)                                                   \
    RULE(SGreaterThan, u, a.s > b.s, true)                                                      \
    RULE(SGreaterThanEqual, u, a.s >= b.s, true)                                                \
    RULE(LogicalAnd, u, a.u && b.u, true)                                                       \
    RULE(LogicalOr, u, a.u || b.u, true)                                                        \
    RULE(LogicalNot, u, !a.u, true)                                                             \
    RULE(LogicalEqual, u, a.u == b.u, true)                                                     \
    RULE(LogicalNotEqual, u, a.u != b.u, true)                                                  \
    RULE(Bitcast, u, a.u, true)                                                                 \
    RULE(CopyObject, u, a.u, true)

#define BUILT_INS(RULE)                                                                         \
    RULE(Floor, f, floorf(a.f), true)                                                           \
    RULE(SAbs, u, a.s < 0 ? 0 - a.u : a.u, true)                                                \
    RULE(SMin, s, a.s < b.s ? a.s : b.s, true)                                                  \
    RULE(SMax, s, a.s > b.s ? a.s : b.s, true)                                                  \
    RULE(UMin, u, a.u < b.u ? a.u : b.u, true)                                                  \
    RULE(UMax, u, a.u > b.u ? a.u : b.u, true)                                                  \
    RULE(SClamp, s, a.s < b.s ? b.s : a.s > c.s ? c.s : a.s, b.s <= c.s)                        \
    RULE(UClamp, u, a.u < b.u ? b.u : a.u > c.u ? c.u : a.u, b.u <= c.u)                        \
    RULE(FindILsb, s, a.u ? __builtin_ctz(a.u) : -1, true)                                      \
    RULE(FindUMsb, s, a.u ? WORD_BITS - 1 - __builtin_clz(a.u) : -1, true)

/* Those that are checked by other means. */
#define OTHERS(NAME)                                                                            \
    NAME(Select) NAME(CompositeExtract) NAME(CompositeInsert) NAME(CompositeConstruct)          \
    NAME(VectorShuffle) NAME(UMulExtended) NAME(Phi) NAME(Load) NAME(Store) NAME(Branch)        \
    NAME(BranchConditional) NAME(Switch) NAME(FunctionParameter) NAME(FunctionCall)
/* clang-format on */

static bool is_field(word offset, word count) {
    return offset.u < WORD_BITS && count.u <= WORD_BITS - offset.u;
}

static int32_t signed_field(word base, word offset, word count) {
    return count.u ? (int32_t)(base.u << (WORD_BITS - offset.u - count.u)) >> (WORD_BITS - count.u)
                   : 0;
}

static uint32_t with_field(word base, word field, word offset, word count) {
    const uint32_t mask = FIELD_MASK(count.u) << offset.u;
    return (base.u & ~mask) | (field.u << offset.u & mask);
}

#define DEFINE(name, member, value, defined)                          \
    static bool compute_##name(const word *operands, word *result) {  \
        const word a = operands[0], b = operands[1], c = operands[2], \
                   d = operands[MOST_OPERANDS - 1];                   \
        (void)b, (void)c, (void)d;                                    \
        if (!(defined))                                               \
            return false;                                             \
        result->member = (value);                                     \
        return true;                                                  \
    }
/* NOLINTBEGIN(readability-identifier-naming, readability-avoid-nested-conditional-operator) */
OPERATIONS(DEFINE)
BUILT_INS(DEFINE)
/* NOLINTEND(readability-identifier-naming, readability-avoid-nested-conditional-operator) */

typedef struct {
    const char *name;
    bool (*compute)(const word *operands, word *result);
} rule;

#define OPERATION_ROW(name, member, value, defined) [SpvOp##name] = {"Op" #name, compute_##name},
#define OTHER_ROW(name) [SpvOp##name] = {"Op" #name, NULL},
#define BUILT_IN_ROW(name, member, value, defined) \
    [GLSLstd450##name] = {"OpExtInst " #name, compute_##name},
static const rule operations[] = {OPERATIONS(OPERATION_ROW) OTHERS(OTHER_ROW)};
static const rule built_ins[] = {BUILT_INS(BUILT_IN_ROW)};

static rule rule_for(const uint32_t *instruction) {
    const SpvOp opcode = spirv_opcode(*instruction);
    if (opcode == SpvOpExtInst)
        return instruction[AT_BUILT_IN] < COUNT_OF(built_ins) ? built_ins[instruction[AT_BUILT_IN]]
                                                              : (rule){0};
    return opcode < COUNT_OF(operations) ? operations[opcode] : (rule){0};
}

const char *instruction_name(const uint32_t *instruction) {
    return rule_for(instruction).name;
}

/* A scalar stands for each component. */
static cell component_of(cell_span value, uint32_t component) {
    return value.cells[value.count == 1 ? 0 : component];
}

static bool by_rule(const value_table *table, const uint32_t *instruction, cell_span result) {
    const rule chosen = rule_for(instruction);
    const uint32_t first = spirv_opcode(*instruction) == SpvOpExtInst ? AT_ARGUMENTS : AT_FIRST;
    for (uint32_t i = 0; chosen.compute && i < result.count; i++) {
        word operands[MOST_OPERANDS] = {{0}}, made = {0};
        bool certain = true;
        for (uint32_t at = first; at < spirv_length(*instruction); at++) {
            if (!table->of[instruction[at]].count)
                return false;
            const cell operand = component_of(table->of[instruction[at]], i);
            operands[at - first].u = operand.bits;
            certain &= operand.certain;
            /* The bits of a zero may have either sign too. */
            if (spirv_opcode(*instruction) == SpvOpBitcast && operand.type == CELL_FLOAT)
                result.cells[i].type = CELL_FLOAT;
        }
        result.cells[i].certain = certain && chosen.compute(operands, &made);
        result.cells[i].bits = made.u;
    }
    return chosen.compute != NULL;
}

static bool copy_cells(cell *target, cell_span source) {
    for (uint32_t i = 0; i < source.count; i++)
        target[i] = source.cells[i];
    return source.count > 0;
}

/* Where the literal indices from `at` on lead in a composite. */
static uint32_t offset_in(const spirv_index *index, const uint32_t *instruction, uint32_t at) {
    uint32_t type = type_of(index, instruction[at - 1]), offset = 0;
    for (; at < spirv_length(*instruction); at++) {
        offset += member_offset(index, type, instruction[at]);
        type = member_type(index, type, instruction[at]);
    }
    return offset;
}

static bool construct(const value_table *table, const uint32_t *instruction, cell *result) {
    for (uint32_t at = AT_FIRST; at < spirv_length(*instruction); at++) {
        copy_cells(result, table->of[instruction[at]]);
        result += table->of[instruction[at]].count;
    }
    return true;
}

static bool choose(const value_table *table, const uint32_t *instruction, cell_span result) {
    for (uint32_t i = 0; i < result.count; i++) {
        const cell condition = component_of(table->of[instruction[AT_FIRST]], i);
        result.cells[i] = table->of[instruction[condition.bits ? AT_SECOND : AT_THIRD]].cells[i];
        result.cells[i].certain &= condition.certain;
    }
    return true;
}

static bool shuffle(const value_table *table, const uint32_t *instruction, cell_span result) {
    const cell_span a = table->of[instruction[AT_FIRST]], b = table->of[instruction[AT_SECOND]];
    for (uint32_t i = 0; i < result.count; i++) {
        const uint32_t chosen = instruction[AT_THIRD + i];
        if (chosen >= a.count + b.count)
            result.cells[i].certain = false;
        else
            result.cells[i] = chosen < a.count ? a.cells[chosen] : b.cells[chosen - a.count];
    }
    return true;
}

static bool multiply_wide(const value_table *table, const uint32_t *instruction, cell *result) {
    const cell_span a = table->of[instruction[AT_FIRST]], b = table->of[instruction[AT_SECOND]];
    for (uint32_t i = 0; i < a.count; i++) {
        const uint64_t product = (uint64_t)a.cells[i].bits * b.cells[i].bits;
        const bool certain = a.cells[i].certain && b.cells[i].certain;
        result[i] = (cell){(uint32_t)product, CELL_UINT, certain};
        result[a.count + i] = (cell){(uint32_t)(product >> WORD_BITS), CELL_UINT, certain};
    }
    return true;
}

bool values_recompute(const value_table *table, const uint32_t *instruction, cell *result) {
    const cell_span own = table->of[instruction[AT_RESULT]], made = {result, own.count};
    copy_cells(result, own); /* for their types */
    switch (spirv_opcode(*instruction)) {
    case SpvOpConstantComposite:
    case SpvOpCompositeConstruct:
        return construct(table, instruction, result);
    case SpvOpCompositeExtract: {
        const cell_span whole = table->of[instruction[AT_FIRST]];
        return whole.count &&
               copy_cells(result,
                          (cell_span){whole.cells + offset_in(table->index, instruction, AT_SECOND),
                                      own.count});
    }
    case SpvOpCompositeInsert:
        return copy_cells(result, table->of[instruction[AT_SECOND]]) &&
               copy_cells(result + offset_in(table->index, instruction, AT_THIRD),
                          table->of[instruction[AT_FIRST]]);
    case SpvOpSelect:
        return choose(table, instruction, made);
    case SpvOpVectorShuffle:
        return shuffle(table, instruction, made);
    case SpvOpUMulExtended:
        return multiply_wide(table, instruction, result);
    default:
        return by_rule(table, instruction, made);
    }
}
