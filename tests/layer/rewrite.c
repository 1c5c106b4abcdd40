#include "rewrite.h"

#include "miscompile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ENTRY_NAME_WORD = 3, CONSTANT_VALUE_WORD = 3, CHUNK_WORDS = 1024 };

static const char *entry_point_in(spirv_module module) {
    FOR_EACH_INSTRUCTION (at, module)
        if (spirv_opcode(module.words[at]) == SpvOpEntryPoint)
            return (const char *)(module.words + at + ENTRY_NAME_WORD);
    return "";
}

static new_module read_module(const char *path) {
    FILE *in = fopen(path, "rb");
    if (!in)
        give_up(path, "cannot be read");
    new_module result = {0};
    uint32_t chunk[CHUNK_WORDS];
    for (size_t count = CHUNK_WORDS; count == CHUNK_WORDS;) {
        count = fread(chunk, sizeof *chunk, CHUNK_WORDS, in);
        module_append(&result, chunk, count);
    }
    fclose(in);
    if (!spirv_is_well_formed((spirv_module){result.words, result.count}))
        give_up(path, "not SPIR-V");
    return result;
}

static void swap_addition(new_module module, const settings *chosen) {
    size_t skipped = 0;
    FOR_EACH_INSTRUCTION (at, module)
        if (spirv_opcode(module.words[at]) == SpvOpFAdd && skipped++ == (size_t)chosen->index) {
            module.words[at] = spirv_first_word(SpvOpFSub, spirv_length(module.words[at]));
            return;
        }
    give_up(chosen->stage, "has no such addition");
}

static void nudge_constant(new_module module, const settings *chosen) {
    const float value = (float)chosen->value;
    uint32_t bits = 0, float_type = 0;
    memcpy(&bits, &value, sizeof bits);
    FOR_EACH_INSTRUCTION (at, module) {
        uint32_t *instruction = module.words + at;
        if (spirv_opcode(*instruction) == SpvOpTypeFloat)
            float_type = instruction[1];
        if (spirv_opcode(*instruction) == SpvOpConstant && instruction[1] == float_type &&
            instruction[CONSTANT_VALUE_WORD] == bits) {
            instruction[CONSTANT_VALUE_WORD]++;
            return;
        }
    }
    give_up(chosen->stage, "has no such constant");
}

static new_module with_fault(spirv_module module, const settings *chosen) {
    const fault played =
        settings_name_stage(chosen, entry_point_in(module)) ? chosen->fault : FAULT_NONE;
    if (played == FAULT_REPLACE)
        return read_module(chosen->file);
    if (played == FAULT_ROUND_TO_ZERO || played == FAULT_IGNORE_RTE)
        return with_rule(module, &rounding_to_zero, chosen);
    if (played >= FAULT_BUG && played <= FAULT_LOSE_STORE) {
        const word_list made = (played == FAULT_BUG ? with_bug : miscompiled)(module, chosen);
        if (!made.words)
            give_up("a shader", "out of memory");
        return (new_module){made.words, made.count};
    }
    new_module result = {0};
    module_append(&result, module.words, module.count);
    if (played == FAULT_SWAP)
        swap_addition(result, chosen);
    if (played == FAULT_NUDGE)
        nudge_constant(result, chosen);
    return result;
}

new_module rewritten(spirv_module module, const settings *chosen) {
    static const rewrite_rule *const rules[HABIT_COUNT] = {&fusing, &erring, &flushing,
                                                           &rounding_to_zero};
    new_module result = with_fault(module, chosen);
    for (size_t i = 0; i < HABIT_COUNT; i++) {
        if (!chosen->habits[i])
            continue;
        const new_module earlier = result;
        result = with_rule((spirv_module){earlier.words, earlier.count}, rules[i], chosen);
        free(earlier.words);
    }
    return result;
}
