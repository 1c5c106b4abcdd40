/* Makes one instruction wrong. It goes by an id, which the suite's rewrites keep, so the fault
 * stays with its instruction as a compiler's would. */
#include "miscompile.h"

enum { FLIPPED_BIT = 1 << 2 };

static const uint32_t twins[][2] = {
    {SpvOpFAdd, SpvOpFSub},
    {SpvOpFMul, SpvOpFAdd},
    {SpvOpIAdd, SpvOpISub},
    {SpvOpIMul, SpvOpIAdd},
    {SpvOpBitwiseAnd, SpvOpBitwiseOr},
    {SpvOpBitwiseXor, SpvOpBitwiseOr},
    {SpvOpShiftLeftLogical, SpvOpShiftRightLogical},
    {SpvOpLogicalAnd, SpvOpLogicalOr},
};

static bool swap_opcode(editor *edit, const uint32_t *instruction) {
    for (size_t i = 0; i < 2 * (sizeof twins / sizeof *twins); i++) {
        if (twins[i / 2][i % 2] != spirv_opcode(*instruction))
            continue;
        uint32_t *copy = edit_copy(edit, instruction);
        if (copy)
            *copy = spirv_first_word((SpvOp)twins[i / 2][!(i % 2)], spirv_length(*instruction));
        return true;
    }
    return false;
}

uint32_t flipped(editor *edit, uint32_t type, uint32_t value) {
    if (member_count(&edit->old, type)) {
        const uint32_t part = member_type(&edit->old, type, 0);
        const uint32_t first = EDIT_VALUE(edit, SpvOpCompositeExtract, part, value, 0);
        return EDIT_VALUE(edit, SpvOpCompositeInsert, type, flipped(edit, part, first), value, 0);
    }
    if (type == edit->bool_type)
        return EDIT_VALUE(edit, SpvOpLogicalNot, type, value);
    const uint32_t word = EDIT_WORD(edit, SpvOpBitcast, value);
    return EDIT_VALUE(edit, SpvOpBitcast, type,
                      EDIT_WORD(edit, SpvOpBitwiseXor, word, edit_constant(edit, FLIPPED_BIT)));
}

void spoil_result(editor *edit, const uint32_t *instruction) {
    const uint32_t right = edit->next_id++;
    uint32_t *copy = edit_copy(edit, instruction);
    if (copy)
        copy[AT_RESULT] = right;
    EDIT(edit, SpvOpCopyObject, instruction[AT_TYPE], instruction[AT_RESULT],
         flipped(edit, instruction[AT_TYPE], right));
}

static bool strike(editor *edit, const uint32_t *instruction, const settings *chosen) {
    const SpvOp opcode = spirv_opcode(*instruction);
    const uint32_t id = (uint32_t)chosen->index;
    if (chosen->fault == FAULT_LOSE_STORE)
        return opcode == SpvOpStore && instruction[AT_POINTER] == id;
    if (chosen->fault == FAULT_WRONG_BRANCH) {
        if (opcode != SpvOpBranchConditional || instruction[AT_CONDITION] != id)
            return false;
        EDIT(edit, opcode, id, instruction[AT_IF_FALSE], instruction[AT_IF_TRUE]);
        return true;
    }
    if (result_of(instruction) != id)
        return false;
    if (!swap_opcode(edit, instruction))
        spoil_result(edit, instruction);
    return true;
}

/* Stores to lanes, counting those of a function once for each call of it. */
static size_t stores_in(const spirv_index *index, uint32_t function) {
    size_t count = 0;
    for (const uint32_t *at = index->definitions[function]; spirv_opcode(*at) != SpvOpFunctionEnd;
         at += spirv_length(*at))
        if (spirv_opcode(*at) == SpvOpFunctionCall)
            count += stores_in(index, at[AT_FIRST]);
        else if (spirv_opcode(*at) == SpvOpStore)
            count += storage_of(index, at[AT_POINTER]) == SpvStorageClassStorageBuffer;
    return count;
}

word_list miscompiled(spirv_module module, const settings *chosen) {
    editor edit;
    if (!editor_open(&edit, module) ||
        (chosen->value > 0 && (double)stores_in(&edit.old, edit.old.entry) > chosen->value))
        return editor_abandon(&edit);
    bool struck = false;
    FOR_EACH_IN_CODE (instruction, &edit.old)
        if (strike(&edit, instruction, chosen))
            struck = true;
        else
            edit_copy(&edit, instruction);
    if (!struck)
        give_up(chosen->stage, "has no such instruction");
    return editor_finish(&edit);
}
