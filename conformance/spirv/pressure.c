/* Register pressure. The entry point begins by making many words and their sum, and before each
 * return it adds them up again. If the sums differ, it spoils a lane. */
#include "conformance/spirv/transforms.h"

/* A GPU has at most 256 registers an invocation. */
enum { HELD_WORDS = 288 };

#define MIXING_FACTOR 0x9e3779b1u

typedef struct {
    editor edit;
    opaque_parts parts;
    uint32_t check;  /* a function that spoils the lane unless its two words are equal */
    uint32_t loaded; /* a variable that depends on all that has been loaded so far */
    uint32_t held[HELD_WORDS], sum, zero;
} pressure;

static uint32_t add_check(editor *edit, opaque_parts parts) {
    const uint32_t function = edit_begin_helper(edit, edit->word_type, 2);
    const uint32_t merge = edit_if(
        edit, EDIT_VALUE(edit, SpvOpINotEqual, edit->bool_type, function + 1, function + 2));
    opaque_spoil_lane(edit, parts);
    edit_end_if(edit, merge);
    edit_end_helper(edit);
    return function;
}

/* Each word comes from the last, so none is cheap to make again. The check keeps the compiler from
 * putting the whole chain off until the end. */
static void make_words(pressure *self) {
    editor *edit = &self->edit;
    const uint32_t factor = edit_constant(edit, MIXING_FACTOR), none = edit_constant(edit, 0);
    self->zero = opaque_zero(edit, self->parts);
    uint32_t word = edit_local_index(edit);
    self->sum = factor;
    for (size_t i = 0; i < HELD_WORDS; i++) {
        word = EDIT_WORD(edit, SpvOpBitwiseXor, word, self->sum);
        word = self->held[i] = EDIT_WORD(edit, SpvOpIMul, word, factor);
        self->sum = EDIT_WORD(edit, SpvOpIAdd, self->sum, word);
    }
    EDIT(edit, SpvOpStore, self->loaded, none);
    EDIT_CALL(edit, self->check, EDIT_WORD(edit, SpvOpBitwiseAnd, self->sum, self->zero), none);
}

/* Each word is first mixed with a zero that is not known until the last load is done. */
static void check_words(pressure *self) {
    editor *edit = &self->edit;
    const uint32_t loaded = EDIT_WORD(edit, SpvOpLoad, self->loaded);
    const uint32_t late_zero = EDIT_WORD(edit, SpvOpBitwiseAnd, loaded, self->zero);
    uint32_t sum = edit_constant(edit, MIXING_FACTOR);
    for (size_t i = 0; i < HELD_WORDS; i++)
        sum = EDIT_WORD(edit, SpvOpIAdd, sum,
                        EDIT_WORD(edit, SpvOpBitwiseXor, self->held[i], late_zero));
    EDIT_CALL(edit, self->check, sum, self->sum);
}

static void note_load(pressure *self, const uint32_t *load) {
    editor *edit = &self->edit;
    if (storage_of(&edit->old, load[AT_FIRST]) != SpvStorageClassStorageBuffer ||
        member_count(&edit->old, load[AT_TYPE]))
        return;
    const uint32_t word = load[AT_TYPE] == edit->word_type
                              ? load[AT_RESULT]
                              : EDIT_WORD(edit, SpvOpBitcast, load[AT_RESULT]);
    const uint32_t earlier = EDIT_WORD(edit, SpvOpLoad, self->loaded);
    EDIT(edit, SpvOpStore, self->loaded, EDIT_WORD(edit, SpvOpIAdd, earlier, word));
}

word_list with_register_pressure(spirv_module module) {
    pressure self = {0};
    editor *edit = &self.edit;
    if (!editor_open(edit, module) || !opaque_find(&edit->old, &self.parts))
        return editor_abandon(edit);
    self.check = add_check(edit, self.parts);
    self.loaded = edit_variable(edit, SpvStorageClassPrivate, edit->word_type);
    bool in_entry = false;
    FOR_EACH_IN_CODE (instruction, &edit->old) {
        const SpvOp opcode = spirv_opcode(*instruction);
        if (opcode == SpvOpFunction)
            in_entry = instruction[AT_RESULT] == edit->old.entry;
        else if (in_entry && !self.sum && opcode != SpvOpLabel && opcode != SpvOpVariable)
            make_words(&self);
        if (in_entry && opcode == SpvOpReturn)
            check_words(&self);
        edit_copy(edit, instruction);
        if (opcode == SpvOpLoad)
            note_load(&self, instruction);
    }
    return editor_finish(edit);
}
