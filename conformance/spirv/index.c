#define SPV_ENABLE_UTILITY_CODE
#include "conformance/spirv/index.h"

#include <stdlib.h>

/* The header defines it inline, and this makes the one external definition. */
/* NOLINTNEXTLINE(readability-redundant-declaration, readability-identifier-naming) */
extern void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

enum { AT_ENTRY_FUNCTION = 2 };

uint32_t result_of(const uint32_t *instruction) {
    bool has_result = false, has_type = false;
    SpvHasResultAndType(spirv_opcode(*instruction), &has_result, &has_type);
    return has_result ? instruction[has_type ? AT_RESULT : AT_DECLARED] : 0;
}

uint32_t result_type_of(const uint32_t *instruction) {
    bool has_result = false, has_type = false;
    SpvHasResultAndType(spirv_opcode(*instruction), &has_result, &has_type);
    return has_type ? instruction[AT_TYPE] : 0;
}

bool index_open(spirv_index *index, spirv_module module) {
    const uint32_t bound = module.words[SPIRV_BOUND_WORD];
    *index = (spirv_index){module, calloc(bound, sizeof *index->definitions), .bound = bound};
    if (!index->definitions)
        return false;
    FOR_EACH_INSTRUCTION (at, module) {
        const uint32_t *instruction = module.words + at;
        if (result_of(instruction))
            index->definitions[result_of(instruction)] = instruction;
        if (spirv_opcode(*instruction) == SpvOpEntryPoint)
            index->entry = instruction[AT_ENTRY_FUNCTION];
        if (spirv_opcode(*instruction) == SpvOpFunction && !index->code)
            index->code = at;
    }
    return true;
}

void index_close(spirv_index *index) {
    free((void *)index->definitions);
    index->definitions = NULL;
}

SpvOp defined_by(const spirv_index *index, uint32_t id) {
    return id < index->bound && index->definitions[id] ? spirv_opcode(*index->definitions[id])
                                                       : SpvOpNop;
}

uint32_t type_of(const spirv_index *index, uint32_t value) {
    return defined_by(index, value) == SpvOpNop ? 0 : result_type_of(index->definitions[value]);
}

uint32_t pointee_of(const spirv_index *index, uint32_t pointer) {
    return index->definitions[type_of(index, pointer)][AT_POINTEE];
}

SpvStorageClass storage_of(const spirv_index *index, uint32_t pointer) {
    const uint32_t type = type_of(index, pointer);
    return defined_by(index, type) == SpvOpTypePointer
               ? (SpvStorageClass)index->definitions[type][AT_STORAGE]
               : SpvStorageClassMax;
}

uint32_t constant_value(const spirv_index *index, uint32_t constant) {
    return defined_by(index, constant) == SpvOpConstant ? index->definitions[constant][AT_FIRST]
                                                        : 0;
}

uint32_t member_count(const spirv_index *index, uint32_t type) {
    switch (defined_by(index, type)) {
    case SpvOpTypeStruct:
        return spirv_length(*index->definitions[type]) - AT_ELEMENT;
    case SpvOpTypeVector:
        return index->definitions[type][AT_LENGTH];
    case SpvOpTypeArray:
        return constant_value(index, index->definitions[type][AT_LENGTH]);
    default:
        return 0;
    }
}

uint32_t member_type(const spirv_index *index, uint32_t type, uint32_t member) {
    const bool is_struct = defined_by(index, type) == SpvOpTypeStruct;
    return index->definitions[type][AT_ELEMENT + (is_struct ? member : 0)];
}

uint32_t type_words(const spirv_index *index, uint32_t type) {
    const SpvOp kind = defined_by(index, type);
    if (kind == SpvOpTypeInt || kind == SpvOpTypeFloat)
        return index->definitions[type][AT_WIDTH] == WORD_BITS;
    if (kind == SpvOpTypeVector || kind == SpvOpTypeArray)
        return member_count(index, type) * type_words(index, member_type(index, type, 0));
    uint32_t total = kind == SpvOpTypeBool;
    for (uint32_t i = 0; i < member_count(index, type); i++) {
        const uint32_t words = type_words(index, member_type(index, type, i));
        if (!words)
            return 0;
        total += words;
    }
    return total;
}

uint32_t member_offset(const spirv_index *index, uint32_t type, uint32_t member) {
    if (defined_by(index, type) != SpvOpTypeStruct)
        return member * type_words(index, member_type(index, type, 0));
    uint32_t offset = 0;
    for (uint32_t i = 0; i < member; i++)
        offset += type_words(index, member_type(index, type, i));
    return offset;
}

const uint32_t *decoration_of(const spirv_index *index, uint32_t id, SpvDecoration decoration) {
    const spirv_module head = {index->module.words, index->code};
    FOR_EACH_INSTRUCTION (at, head)
        if (spirv_opcode(head.words[at]) == SpvOpDecorate && head.words[at + AT_DECORATED] == id &&
            head.words[at + AT_DECORATION] == decoration)
            return head.words + at;
    return NULL;
}

uint32_t built_in_id(const spirv_index *index, SpvBuiltIn built_in) {
    const spirv_module head = {index->module.words, index->code};
    FOR_EACH_INSTRUCTION (at, head)
        if (spirv_opcode(head.words[at]) == SpvOpDecorate &&
            head.words[at + AT_DECORATION] == SpvDecorationBuiltIn &&
            head.words[at + AT_DECORATION_VALUE] == built_in)
            return head.words[at + AT_DECORATED];
    return 0;
}

bool loads_component(const spirv_index *index, const uint32_t *instruction, uint32_t variable,
                     uint32_t *component) {
    if (spirv_opcode(*instruction) != SpvOpLoad ||
        defined_by(index, instruction[AT_FIRST]) != SpvOpAccessChain)
        return false;
    const uint32_t *chain = index->definitions[instruction[AT_FIRST]];
    if (chain[AT_FIRST] != variable || defined_by(index, chain[AT_SECOND]) != SpvOpConstant)
        return false;
    *component = constant_value(index, chain[AT_SECOND]);
    return true;
}

bool invocations_cooperate(const spirv_index *index) {
    FOR_EACH_INSTRUCTION (at, index->module) {
        const uint32_t *instruction = index->module.words + at;
        const SpvOp opcode = spirv_opcode(*instruction);
        if (opcode == SpvOpControlBarrier ||
            (opcode >= SpvOpGroupNonUniformElect && opcode <= SpvOpGroupNonUniformQuadSwap) ||
            (opcode == SpvOpVariable && instruction[AT_FIRST] == SpvStorageClassWorkgroup))
            return true;
    }
    return false;
}

bool ends_block(SpvOp opcode) {
    return opcode == SpvOpLoopMerge || opcode == SpvOpSelectionMerge ||
           (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable);
}
