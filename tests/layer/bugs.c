/* One bug for each class of miscompilation. Each strikes wherever a module has its pattern. */
#include "miscompile.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <stdlib.h>
#include <string.h>

enum { AT_GROUP_OPERATION = 4, AT_EXCHANGED = 7, AT_COMPARATOR = 8 };
enum { SUBGROUP_SIZE = 4, REGISTERS = 256, WIDE_BITS = 64 };

/* Each of these returns false to have the instruction copied as it is. */
typedef bool bug(editor *edit, const uint32_t *instruction);

static uint32_t *copied(editor *edit, const uint32_t *instruction) {
    uint32_t *copy = edit_copy(edit, instruction);
    if (!copy)
        give_up("a shader", "out of memory");
    return copy;
}

static bool replaced(editor *edit, const uint32_t *instruction, SpvOp from, SpvOp to) {
    if (spirv_opcode(*instruction) == from)
        *copied(edit, instruction) = spirv_first_word(to, spirv_length(*instruction));
    return spirv_opcode(*instruction) == from;
}

static bool swapped(editor *edit, const uint32_t *instruction, size_t first, size_t second) {
    uint32_t *copy = copied(edit, instruction);
    copy[first] = instruction[second];
    copy[second] = instruction[first];
    return true;
}

static bool scan_leaves_self_out(editor *edit, const uint32_t *instruction) {
    if (spirv_opcode(*instruction) != SpvOpGroupNonUniformIAdd ||
        instruction[AT_GROUP_OPERATION] != SpvGroupOperationInclusiveScan)
        return false;
    copied(edit, instruction)[AT_GROUP_OPERATION] = SpvGroupOperationExclusiveScan;
    return true;
}

static bool widening_loses_sign(editor *edit, const uint32_t *instruction) {
    return replaced(edit, instruction, SpvOpSConvert, SpvOpUConvert);
}

static bool bytes_are_packed_unsigned(editor *edit, const uint32_t *instruction) {
    if (spirv_opcode(*instruction) != SpvOpExtInst ||
        instruction[AT_SECOND] != GLSLstd450PackSnorm4x8)
        return false;
    copied(edit, instruction)[AT_SECOND] = GLSLstd450PackUnorm4x8;
    return true;
}

static bool field_loses_sign(editor *edit, const uint32_t *instruction) {
    return replaced(edit, instruction, SpvOpBitFieldSExtract, SpvOpBitFieldUExtract);
}

/* a - a / b * b becomes a remainder, but the unsigned one. */
static bool remainder_is_unsigned(editor *edit, const uint32_t *instruction) {
    const spirv_index *old = &edit->old;
    if (spirv_opcode(*instruction) != SpvOpISub ||
        defined_by(old, instruction[AT_SECOND]) != SpvOpIMul)
        return false;
    const uint32_t *product = old->definitions[instruction[AT_SECOND]];
    if (defined_by(old, product[AT_FIRST]) != SpvOpSDiv)
        return false;
    EDIT(edit, SpvOpUMod, instruction[AT_TYPE], instruction[AT_RESULT], instruction[AT_FIRST],
         product[AT_SECOND]);
    return true;
}

static bool wide_sum_has_no_carries(editor *edit, const uint32_t *instruction) {
    const uint32_t type = result_type_of(instruction);
    return defined_by(&edit->old, type) == SpvOpTypeInt &&
           edit->old.definitions[type][AT_WIDTH] == WIDE_BITS &&
           replaced(edit, instruction, SpvOpIAdd, SpvOpBitwiseXor);
}

static bool exchange_swaps_operands(editor *edit, const uint32_t *instruction) {
    return spirv_opcode(*instruction) == SpvOpAtomicCompareExchange &&
           swapped(edit, instruction, AT_EXCHANGED, AT_COMPARATOR);
}

static bool component_is_always_first(editor *edit, const uint32_t *instruction) {
    const spirv_index *old = &edit->old;
    if (spirv_opcode(*instruction) != SpvOpAccessChain ||
        storage_of(old, instruction[AT_FIRST]) != SpvStorageClassWorkgroup ||
        spirv_length(*instruction) != AT_FOURTH ||
        defined_by(old, member_type(old, pointee_of(old, instruction[AT_FIRST]), 0)) !=
            SpvOpTypeVector)
        return false;
    const uint32_t first = edit_constant(edit, 0);
    copied(edit, instruction)[AT_THIRD] = first;
    return true;
}

static bool call_returns_wrong_bit(editor *edit, const uint32_t *instruction) {
    if (spirv_opcode(*instruction) != SpvOpFunctionCall ||
        spirv_length(*instruction) == AT_SECOND || !type_words(&edit->old, instruction[AT_TYPE]))
        return false;
    spoil_result(edit, instruction);
    return true;
}

/* Where both arms of a branch are empty, its phi gets their values the wrong way round. */
static bool empty_arms_are_swapped(editor *edit, const uint32_t *instruction) {
    if (spirv_opcode(*instruction) != SpvOpPhi || spirv_length(*instruction) != AT_FOURTH + 1 ||
        defined_by(&edit->old, instruction[AT_FIRST]) != SpvOpConstantNull)
        return false;
    for (size_t at = AT_SECOND; at <= AT_FOURTH; at += 2) {
        const uint32_t *label = edit->old.definitions[instruction[at]];
        if (spirv_opcode(label[spirv_length(*label)]) != SpvOpBranch)
            return false;
    }
    return swapped(edit, instruction, AT_FIRST, AT_THIRD);
}

static bool wrong_texel_is_read(editor *edit, const uint32_t *instruction) {
    if (spirv_opcode(*instruction) != SpvOpImageRead)
        return false;
    const uint32_t place =
        flipped(edit, type_of(&edit->old, instruction[AT_SECOND]), instruction[AT_SECOND]);
    copied(edit, instruction)[AT_SECOND] = place;
    return true;
}

/* A wrong load could be an index, and nothing bounds an access by address. */
static bool store_by_address_is_wrong(editor *edit, const uint32_t *instruction) {
    if (spirv_opcode(*instruction) != SpvOpStore ||
        storage_of(&edit->old, instruction[AT_POINTER]) != SpvStorageClassPhysicalStorageBuffer)
        return false;
    const uint32_t value = instruction[AT_STORED];
    const uint32_t wrong = flipped(edit, type_of(&edit->old, value), value);
    copied(edit, instruction)[AT_STORED] = wrong;
    return true;
}

/* Whether more products are live at some point than there are registers. */
static bool would_spill(const spirv_index *index) {
    const uint32_t **last_use = calloc(index->bound, sizeof *last_use);
    if (!last_use)
        give_up("a shader", "out of memory");
    size_t live = 0, most = 0;
    for (int pass = 0; pass < 2; pass++)
        FOR_EACH_IN_CODE (instruction, index) {
            const bool uses = spirv_opcode(*instruction) == SpvOpBitwiseXor &&
                              defined_by(index, instruction[AT_FIRST]) == SpvOpIMul;
            if (uses && !pass)
                last_use[instruction[AT_FIRST]] = instruction;
            live += pass && last_use[result_of(instruction)];
            live -= pass && uses && last_use[instruction[AT_FIRST]] == instruction;
            most = live > most ? live : most;
        }
    free((void *)last_use);
    return most > REGISTERS;
}

/* In such a module, the last product to be used is reloaded wrong. */
static const uint32_t *wrong_reload(const spirv_index *index) {
    const uint32_t *last = NULL;
    FOR_EACH_IN_CODE (instruction, index)
        if (spirv_opcode(*instruction) == SpvOpBitwiseXor &&
            defined_by(index, instruction[AT_FIRST]) == SpvOpIMul)
            last = instruction;
    return would_spill(index) ? last : NULL;
}

/* The bugs that are in a module's declarations. */
static void spoil_declarations(editor *edit, const char *name) {
    const word_list *list = &edit->sections[SECTION_DECLARATIONS];
    for (size_t at = 0; at < list->count; at += spirv_length(list->words[at])) {
        uint32_t *words = list->words + at;
        /* The last subgroup is not launched unless it is full. */
        if (strcmp(name, "group_size") == 0 && spirv_opcode(*words) == SpvOpSpecConstant &&
            words[AT_FIRST] > SUBGROUP_SIZE)
            words[AT_FIRST] -= words[AT_FIRST] % SUBGROUP_SIZE;
        /* The initializer is dropped, and the rest of the list moves up. */
        if (strcmp(name, "zeroed_memory") == 0 &&
            *words == spirv_first_word(SpvOpVariable, AT_THIRD) &&
            words[AT_FIRST] == SpvStorageClassWorkgroup) {
            *words = spirv_first_word(SpvOpVariable, AT_SECOND);
            memmove(words + AT_SECOND, words + AT_THIRD,
                    (list->count - at - AT_THIRD) * sizeof *words);
            edit->sections[SECTION_DECLARATIONS].count--;
        }
    }
}

static const struct {
    const char *name;
    bug *play; /* NULL for one that is played above */
} bugs[] = {
    {"subgroups", scan_leaves_self_out},
    {"narrow", widening_loses_sign},
    {"bit_fields", field_loses_sign},
    {"remainders", remainder_is_unsigned},
    {"wide", wide_sum_has_no_carries},
    {"exchange", exchange_swaps_operands},
    {"components", component_is_always_first},
    {"images", wrong_texel_is_read},
    {"packing", bytes_are_packed_unsigned},
    {"calls", call_returns_wrong_bit},
    {"dead_branch", empty_arms_are_swapped},
    {"addresses", store_by_address_is_wrong},
    {"spill", NULL},
    {"group_size", NULL},
    {"zeroed_memory", NULL},
};

word_list with_bug(spirv_module module, const settings *chosen) {
    size_t row = 0;
    while (strcmp(bugs[row].name, chosen->name) != 0)
        if (++row == sizeof bugs / sizeof *bugs)
            give_up(chosen->name, "no such bug; see tests/layer/bugs.c");
    editor edit;
    if (!editor_open(&edit, module))
        return editor_abandon(&edit);
    const uint32_t *reload = strcmp(chosen->name, "spill") == 0 ? wrong_reload(&edit.old) : NULL;
    spoil_declarations(&edit, chosen->name);
    FOR_EACH_IN_CODE (instruction, &edit.old)
        if (reload && instruction == reload)
            spoil_result(&edit, instruction);
        else if (!bugs[row].play || !bugs[row].play(&edit, instruction))
            edit_copy(&edit, instruction);
    return editor_finish(&edit);
}
