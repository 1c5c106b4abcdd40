/* Seeded rewrites that keep a module's meaning. Each puts control flow, a call or memory around one
 * instruction, or between it and its first operand. The instruction keeps its id and decorations.
 */
#include "conformance/spirv/transforms.h"
#include "core/failure.h"
#include "core/hash.h"

#include <stdlib.h>

enum { USUAL_SPACING = 6, ARRAY_LENGTH = 4 };

/* Lavapipe 22.3 ends loops after 65,535 iterations in all, so none is added to an inner loop. */
enum { DEEPEST_ADDED_LOOP = 1, MOST_NESTED_LOOPS = 32 };

typedef struct {
    editor edit;
    opaque_parts parts;
    uint32_t *last_labels; /* of the blocks that each old one has become */
    uint32_t block;        /* the old one that is being copied */
    bool in_loop_header;   /* which must stay one block */
    uint32_t loop_ends[MOST_NESTED_LOOPS], loop_depth;
} rewriting;

static void begin_block(rewriting *self, uint32_t label) {
    EDIT(&self->edit, SpvOpLabel, label);
    self->last_labels[self->block] = label;
}

static void copy_with_operand(rewriting *self, const uint32_t *instruction, uint32_t operand) {
    uint32_t *copy = edit_copy(&self->edit, instruction);
    if (copy)
        copy[AT_FIRST] = operand;
}

static uint32_t operand_type(const rewriting *self, const uint32_t *instruction) {
    return type_of(&self->edit.old, instruction[AT_FIRST]);
}

/* result = condition ? values[0] : values[1], with a block for each. */
static void branch_between(rewriting *self, uint32_t type, uint32_t result, uint32_t condition,
                           const uint32_t *values) {
    editor *edit = &self->edit;
    const uint32_t arms = edit->next_id, merge = arms + 2;
    edit->next_id = merge + 1;
    EDIT(edit, SpvOpSelectionMerge, merge, SpvSelectionControlDontFlattenMask);
    EDIT(edit, SpvOpBranchConditional, condition, arms, arms + 1);
    for (uint32_t arm = arms; arm < merge; arm++) {
        EDIT(edit, SpvOpLabel, arm);
        EDIT(edit, SpvOpBranch, merge);
    }
    begin_block(self, merge);
    EDIT(edit, SpvOpPhi, type, result, values[0], arms, values[1], arms + 1);
}

static void select_as_branch(rewriting *self, const uint32_t *instruction) {
    branch_between(self, instruction[AT_TYPE], instruction[AT_RESULT], instruction[AT_FIRST],
                   instruction + AT_SECOND);
}

static void dead_value(rewriting *self, const uint32_t *instruction) {
    editor *edit = &self->edit;
    const uint32_t type = operand_type(self, instruction), chosen = edit->next_id++;
    const uint32_t values[] = {edit_declare(edit, SpvOpConstantNull, type, NULL, 0),
                               instruction[AT_FIRST]};
    branch_between(self, type, chosen, opaque_false(edit, self->parts), values);
    copy_with_operand(self, instruction, chosen);
}

static void dead_store(rewriting *self, const uint32_t *instruction) {
    editor *edit = &self->edit;
    const uint32_t merge = edit_if(edit, opaque_false(edit, self->parts));
    opaque_spoil_lane(edit, self->parts);
    EDIT(edit, SpvOpBranch, merge);
    begin_block(self, merge);
    edit_copy(edit, instruction);
}

/* switch (0) { case 1: a dead store, and then as the default; default: the instruction } */
static void fall_through(rewriting *self, const uint32_t *instruction) {
    editor *edit = &self->edit;
    const uint32_t zero = opaque_zero(edit, self->parts);
    const uint32_t dead = edit->next_id++, live = edit->next_id++, merge = edit->next_id++;
    const uint32_t selector = EDIT_WORD(edit, SpvOpBitwiseAnd, zero, edit_constant(edit, 1));
    EDIT(edit, SpvOpSelectionMerge, merge, SpvSelectionControlMaskNone);
    EDIT(edit, SpvOpSwitch, selector, live, 1, dead, 0, live);
    EDIT(edit, SpvOpLabel, dead);
    opaque_spoil_lane(edit, self->parts);
    EDIT(edit, SpvOpBranch, live);
    EDIT(edit, SpvOpLabel, live);
    edit_copy(edit, instruction);
    EDIT(edit, SpvOpBranch, merge);
    begin_block(self, merge);
}

/* do { the instruction } while (++turn < a limit of 0); */
static void loop_once(rewriting *self, const uint32_t *instruction) {
    editor *edit = &self->edit;
    const uint32_t limit = opaque_zero(edit, self->parts);
    const uint32_t before = edit->next_id++, header = edit->next_id++, next = edit->next_id++,
                   merge = edit->next_id++, turns = edit->next_id++;
    EDIT(edit, SpvOpBranch, before);
    EDIT(edit, SpvOpLabel, before);
    EDIT(edit, SpvOpBranch, header);
    EDIT(edit, SpvOpLabel, header);
    const uint32_t turn = EDIT_WORD(edit, SpvOpPhi, edit_constant(edit, 0), before, turns, next);
    edit_copy(edit, instruction);
    EDIT(edit, SpvOpLoopMerge, merge, next, SpvLoopControlMaskNone);
    EDIT(edit, SpvOpBranch, next);
    EDIT(edit, SpvOpLabel, next);
    EDIT(edit, SpvOpIAdd, edit->word_type, turns, turn, edit_constant(edit, 1));
    const uint32_t again = EDIT_VALUE(edit, SpvOpULessThan, edit->bool_type, turns, limit);
    EDIT(edit, SpvOpBranchConditional, again, header, merge);
    begin_block(self, merge);
}

/* The operand is stored in an array, at an index that the compiler cannot know, and loaded back. */
static void through_array(rewriting *self, const uint32_t *instruction) {
    editor *edit = &self->edit;
    const uint32_t type = operand_type(self, instruction), array = edit->next_id++;
    const uint32_t length = edit_constant(edit, ARRAY_LENGTH);
    EDIT_IN(edit, SECTION_DECLARATIONS, SpvOpTypeArray, array, type, length);
    const uint32_t variable = edit_variable(edit, SpvStorageClassPrivate, array),
                   pointer = edit_pointer_type(edit, SpvStorageClassPrivate, type);
    const uint32_t place = EDIT_WORD(edit, SpvOpUMod, edit_local_index(edit), length);
    const uint32_t same = EDIT_WORD(edit, SpvOpIAdd, place, opaque_zero(edit, self->parts));
    EDIT(edit, SpvOpStore, EDIT_VALUE(edit, SpvOpAccessChain, pointer, variable, place),
         instruction[AT_FIRST]);
    const uint32_t source = EDIT_VALUE(edit, SpvOpAccessChain, pointer, variable, same);
    copy_with_operand(self, instruction, EDIT_VALUE(edit, SpvOpLoad, type, source));
}

/* A function hands the operand back in a variable, unless it takes an early return. */
static void through_call(rewriting *self, const uint32_t *instruction) {
    editor *edit = &self->edit;
    const uint32_t type = operand_type(self, instruction);
    const uint32_t variable = edit_variable(edit, SpvStorageClassPrivate, type);
    const uint32_t function = edit_begin_helper(edit, type, 1);
    const uint32_t merge = edit_if(edit, opaque_false(edit, self->parts));
    EDIT(edit, SpvOpStore, variable, edit_declare(edit, SpvOpConstantNull, type, NULL, 0));
    edit_emit(edit, edit->writing, SpvOpReturn, NULL, 0);
    EDIT(edit, SpvOpLabel, merge);
    EDIT(edit, SpvOpStore, variable, function + 1);
    edit_end_helper(edit);
    EDIT_CALL(edit, function, instruction[AT_FIRST]);
    copy_with_operand(self, instruction, EDIT_VALUE(edit, SpvOpLoad, type, variable));
}

static const struct {
    const char *name;
    void (*apply)(rewriting *self, const uint32_t *instruction);
} kinds[] = {
    {"a select as a branch", select_as_branch},
    {"a loop that runs once", loop_once},
    {"a dead branch that gives another operand", dead_value},
    {"a dead branch that stores", dead_store},
    {"a dead case that falls through", fall_through},
    {"an operand passed through an array", through_array},
    {"an operand passed through a call", through_call},
};
enum { KIND_SELECT, KIND_LOOP, FIRST_KIND_FOR_ANY };

/* Conversions, arithmetic, comparisons and operations on bits, on what is as wide as a word. */
static bool is_site(const spirv_index *index, const uint32_t *instruction) {
    const SpvOp opcode = spirv_opcode(*instruction);
    return opcode >= SpvOpConvertFToU && opcode <= SpvOpBitCount &&
           type_words(index, type_of(index, instruction[AT_FIRST]));
}

static size_t kind_for(const rewriting *self, const uint32_t *instruction, uint64_t roll) {
    if (spirv_opcode(*instruction) == SpvOpSelect &&
        operand_type(self, instruction) == self->edit.bool_type)
        return KIND_SELECT;
    const size_t first = self->loop_depth > DEEPEST_ADDED_LOOP ? FIRST_KIND_FOR_ANY : KIND_LOOP;
    return first + (size_t)(roll % (COUNT_OF(kinds) - first));
}

static void enter_block(rewriting *self, const uint32_t *label) {
    self->block = label[AT_DECLARED];
    self->last_labels[self->block] = self->block;
    if (self->loop_depth && self->loop_ends[self->loop_depth - 1] == self->block)
        self->loop_depth--;
    const uint32_t *end = label;
    while (!ends_block(spirv_opcode(*end)))
        end += spirv_length(*end);
    self->in_loop_header = spirv_opcode(*end) == SpvOpLoopMerge;
    if (self->in_loop_header && self->loop_depth < MOST_NESTED_LOOPS)
        self->loop_ends[self->loop_depth++] = end[AT_DECLARED];
}

/* A phi names the block that control came from, which is the last of those that an old one became.
 */
static void mend_phis(const rewriting *self) {
    const word_list *code = &self->edit.sections[SECTION_CODE];
    for (size_t at = 0; !self->edit.out_of_memory && at < code->count;
         at += spirv_length(code->words[at])) {
        uint32_t *phi = code->words + at;
        for (uint32_t i = AT_SECOND; spirv_opcode(*phi) == SpvOpPhi && i < spirv_length(*phi);
             i += 2)
            phi[i] = phi[i] < self->edit.old.bound ? self->last_labels[phi[i]] : phi[i];
    }
}

/* Sites are drawn further apart in a long module, so that they reach its end. */
static uint64_t spacing_for(const spirv_index *index) {
    uint64_t sites = 0;
    FOR_EACH_IN_CODE (instruction, index)
        sites += is_site(index, instruction);
    return USUAL_SPACING + sites / MOST_REWRITES;
}

word_list with_rewrites(spirv_module module, uint64_t seed, uint64_t kept,
                        drawn_rewrite drawn[MOST_REWRITES]) {
    rewriting self = {.last_labels = calloc(module.words[SPIRV_BOUND_WORD], sizeof(uint32_t))};
    editor *edit = &self.edit;
    const bool opened = editor_open(edit, module);
    edit->out_of_memory |= !self.last_labels;
    if (!opened || !self.last_labels || !kept || !opaque_find(&edit->old, &self.parts)) {
        free(self.last_labels);
        return editor_abandon(edit);
    }
    const uint64_t spacing = spacing_for(&edit->old);
    uint32_t count = 0;
    FOR_EACH_IN_CODE (instruction, &edit->old) {
        if (spirv_opcode(*instruction) == SpvOpLabel)
            enter_block(&self, instruction);
        const uint64_t roll = hash_word(seed, result_of(instruction));
        if (self.in_loop_header || !is_site(&edit->old, instruction) || roll % spacing ||
            count == MOST_REWRITES) {
            edit_copy(edit, instruction);
            continue;
        }
        const size_t kind = kind_for(&self, instruction, roll / spacing);
        drawn[count] = (drawn_rewrite){kinds[kind].name, instruction[AT_RESULT]};
        if (kept >> count++ & 1)
            kinds[kind].apply(&self, instruction);
        else
            edit_copy(edit, instruction);
    }
    mend_phis(&self);
    free(self.last_labels);
    return editor_finish(edit);
}
