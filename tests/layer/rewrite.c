#include "rewrite.h"

#include "miscompile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { ENTRY_NAME_WORD = 3, CONSTANT_VALUE_WORD = 3 };

static const char *entry_point_in(spirv_module module) {
    FOR_EACH_INSTRUCTION (at, module)
        if (spirv_opcode(module.words[at]) == SpvOpEntryPoint)
            return (const char *)(module.words + at + ENTRY_NAME_WORD);
    return "";
}

static word_list with_room_for(size_t bytes) {
    const word_list made = {malloc(bytes), .count = bytes / sizeof(uint32_t)};
    if (!made.words)
        give_up("a shader", "out of memory");
    return made;
}

static word_list read_module(const char *path) {
    FILE *in = fopen(path, "rb");
    struct stat facts;
    if (!in || fstat(fileno(in), &facts) != 0)
        give_up(path, "cannot be read");
    word_list result = with_room_for((size_t)facts.st_size);
    result.count = fread(result.words, sizeof *result.words, result.count, in);
    fclose(in);
    if (!spirv_is_well_formed((spirv_module){result.words, result.count}))
        give_up(path, "not SPIR-V");
    return result;
}

static void swap_addition(word_list module, const settings *chosen) {
    size_t skipped = 0;
    FOR_EACH_INSTRUCTION (at, module)
        if (spirv_opcode(module.words[at]) == SpvOpFAdd && skipped++ == (size_t)chosen->index) {
            module.words[at] = spirv_first_word(SpvOpFSub, spirv_length(module.words[at]));
            return;
        }
    give_up(chosen->stage, "has no such addition");
}

static void nudge_constant(word_list module, const settings *chosen) {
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

static word_list with_fault(spirv_module module, const settings *chosen) {
    const fault played =
        settings_name_stage(chosen, entry_point_in(module)) ? chosen->fault : FAULT_NONE;
    if (played == FAULT_REPLACE)
        return read_module(chosen->file);
    if (played == FAULT_ROUND_TO_ZERO || played == FAULT_IGNORE_RTE)
        return with_rule(module, &rounding_to_zero, chosen);
    if (played >= FAULT_BUG && played <= FAULT_LOSE_STORE)
        return (played == FAULT_BUG ? with_bug : miscompiled)(module, chosen);
    const word_list result = with_room_for(module.count * sizeof *module.words);
    memcpy(result.words, module.words, module.count * sizeof *module.words);
    if (played == FAULT_SWAP)
        swap_addition(result, chosen);
    if (played == FAULT_NUDGE)
        nudge_constant(result, chosen);
    return result;
}

word_list rewritten(spirv_module module, const settings *chosen) {
    static const rewrite_rule *const rules[HABIT_COUNT] = {&fusing, &erring, &flushing,
                                                           &rounding_to_zero};
    word_list result = with_fault(module, chosen);
    for (size_t i = 0; result.words && i < HABIT_COUNT; i++) {
        if (!chosen->habits[i])
            continue;
        const word_list earlier = result;
        result = with_rule((spirv_module){earlier.words, earlier.count}, rules[i], chosen);
        free(earlier.words);
    }
    if (!result.words)
        give_up("a shader", "out of memory");
    return result;
}
