/* The shader's own blocks stay as they are: all that is added to them is calls. */
#include "conformance/spirv/record.h"
#include "core/lane.h"

#include <stdlib.h>

typedef struct {
    editor edit;
    uint32_t trace;                    /* the lane's variable */
    uint32_t next, region, capacity;   /* the invocation's own; its capacity is 0 if unwanted */
    uint32_t writers[TRACE_CHUNK + 1]; /* functions, by their number of words */
    uint32_t words[1 + TRACE_CHUNK], word_count; /* of the next call, after its function */
} recorder;

void recording_choose(recording_plan *chosen) {
    const spirv_index *index = chosen->index;
    for (uint32_t id = 0; id < index->bound; id++)
        chosen->recorded[id] = false;
    /* A literal may pass for an id here, which only records more. */
    for (const uint32_t *word = chosen->begin; word < chosen->end; word++)
        if (type_words(index, type_of(index, *word)) &&
            index->definitions[*word] > index->module.words + index->code &&
            defined_by(index, *word) != SpvOpFunction && defined_by(index, *word) != SpvOpUndef)
            chosen->recorded[*word] = true;
}

static uint32_t declare_trace(editor *edit, uint32_t binding) {
    const uint32_t array = edit->next_id++, block = edit->next_id++;
    EDIT_IN(edit, SECTION_DECLARATIONS, SpvOpTypeRuntimeArray, array, edit->word_type);
    EDIT_IN(edit, SECTION_DECLARATIONS, SpvOpTypeStruct, block, array);
    const uint32_t variable = edit_variable(edit, SpvStorageClassStorageBuffer, block);
    const module_section notes = SECTION_DECORATIONS;
    EDIT_IN(edit, notes, SpvOpDecorate, array, SpvDecorationArrayStride, sizeof(uint32_t));
    EDIT_IN(edit, notes, SpvOpDecorate, block, SpvDecorationBlock);
    EDIT_IN(edit, notes, SpvOpMemberDecorate, block, 0, SpvDecorationOffset, 0);
    EDIT_IN(edit, notes, SpvOpDecorate, variable, SpvDecorationDescriptorSet, 0);
    EDIT_IN(edit, notes, SpvOpDecorate, variable, SpvDecorationBinding, binding);
    return variable;
}

static uint32_t trace_word(recorder *self, uint32_t word) {
    editor *edit = &self->edit;
    const uint32_t type = edit_pointer_type(edit, SpvStorageClassStorageBuffer, edit->word_type);
    return EDIT_VALUE(edit, SpvOpAccessChain, type, self->trace, edit_constant(edit, 0), word);
}

static uint32_t with_constant(editor *edit, SpvOp opcode, uint32_t word, uint32_t constant) {
    return EDIT_WORD(edit, opcode, word, edit_constant(edit, constant));
}

static uint32_t requested(recorder *self, size_t offset) {
    const uint32_t word = edit_constant(&self->edit, (uint32_t)(offset / sizeof(uint32_t)));
    return EDIT_WORD(&self->edit, SpvOpLoad, trace_word(self, word));
}

static uint32_t add_opening(recorder *self, uint32_t group_size) {
    editor *edit = &self->edit;
    const uint32_t function = edit_begin_helper(edit, 0, 0);
    uint32_t own = with_constant(edit, SpvOpIMul, edit_group_number(edit, 1), GROUPS_PER_ROW);
    own = EDIT_WORD(edit, SpvOpIAdd, own, edit_group_number(edit, 0));
    own = with_constant(edit, SpvOpIMul, own, group_size);
    own = EDIT_WORD(edit, SpvOpIAdd, own, edit_local_index(edit));
    own = EDIT_WORD(edit, SpvOpISub, own, requested(self, offsetof(trace_window, first)));
    const uint32_t capacity = requested(self, offsetof(trace_window, capacity));
    const uint32_t wanted = EDIT_VALUE(edit, SpvOpULessThan, edit->bool_type, own,
                                       requested(self, offsetof(trace_window, count)));
    const uint32_t before = EDIT_WORD(edit, SpvOpIMul, own, capacity);
    EDIT(edit, SpvOpStore, self->region,
         with_constant(edit, SpvOpIAdd, before, WORDS_OF(trace_window)));
    EDIT(edit, SpvOpStore, self->capacity,
         EDIT_WORD(edit, SpvOpSelect, wanted, capacity, edit_constant(edit, 0)));
    EDIT(edit, SpvOpStore, self->next, edit_constant(edit, 1));
    edit_end_helper(edit);
    return function;
}

static uint32_t add_closing(recorder *self) {
    editor *edit = &self->edit;
    const uint32_t function = edit_begin_helper(edit, 0, 0);
    const uint32_t capacity = EDIT_WORD(edit, SpvOpLoad, self->capacity);
    const uint32_t merge = edit_if(
        edit, EDIT_VALUE(edit, SpvOpINotEqual, edit->bool_type, capacity, edit_constant(edit, 0)));
    const uint32_t count = EDIT_WORD(edit, SpvOpLoad, self->next);
    EDIT(edit, SpvOpStore, trace_word(self, EDIT_WORD(edit, SpvOpLoad, self->region)), count);
    edit_end_if(edit, merge);
    edit_end_helper(edit);
    return function;
}

static uint32_t add_writer(recorder *self, uint32_t count) {
    editor *edit = &self->edit;
    const uint32_t function = edit_begin_helper(edit, edit->word_type, count);
    const uint32_t next = EDIT_WORD(edit, SpvOpLoad, self->next);
    const uint32_t end = with_constant(edit, SpvOpIAdd, next, count);
    EDIT(edit, SpvOpStore, self->next, end);
    const uint32_t merge = edit_if(edit, EDIT_VALUE(edit, SpvOpULessThanEqual, edit->bool_type, end,
                                                    EDIT_WORD(edit, SpvOpLoad, self->capacity)));
    const uint32_t first =
        EDIT_WORD(edit, SpvOpIAdd, EDIT_WORD(edit, SpvOpLoad, self->region), next);
    for (uint32_t i = 0; i < count; i++)
        EDIT(edit, SpvOpStore, trace_word(self, with_constant(edit, SpvOpIAdd, first, i)),
             function + 1 + i);
    edit_end_if(edit, merge);
    edit_end_helper(edit);
    return function;
}

static void write_words(recorder *self) {
    const uint32_t count = self->word_count;
    if (!count)
        return;
    if (!self->writers[count])
        self->writers[count] = add_writer(self, count);
    self->words[0] = self->writers[count];
    edit_value(&self->edit, SpvOpFunctionCall, self->edit.void_type, self->words, 1 + count);
    self->word_count = 0;
}

static void add_word(recorder *self, uint32_t word) {
    self->words[++self->word_count] = word;
    if (self->word_count == TRACE_CHUNK)
        write_words(self);
}

static void add_value(recorder *self, uint32_t type, uint32_t value) {
    editor *edit = &self->edit;
    const uint32_t members = member_count(&edit->old, type);
    for (uint32_t i = 0; i < members; i++) {
        const uint32_t part = member_type(&edit->old, type, i);
        add_value(self, part, EDIT_VALUE(edit, SpvOpCompositeExtract, part, value, i));
    }
    if (type == edit->bool_type) {
        const uint32_t one = edit_constant(edit, 1);
        add_word(self, EDIT_WORD(edit, SpvOpSelect, value, one, edit_constant(edit, 0)));
    } else if (!members) {
        add_word(self, type == edit->word_type ? value : EDIT_WORD(edit, SpvOpBitcast, value));
    }
}

static void record_run(recorder *self, const bool *recorded, const uint32_t *begin,
                       const uint32_t *end) {
    for (; begin < end; begin += spirv_length(*begin))
        if (spirv_opcode(*begin) == SpvOpLabel)
            add_word(self, edit_constant(&self->edit, begin[AT_DECLARED]));
        else if (recorded[result_of(begin)])
            add_value(self, begin[AT_TYPE], begin[AT_RESULT]);
    write_words(self);
}

word_list with_recording(const recording_plan *chosen) {
    recorder self = {0};
    editor *edit = &self.edit;
    if (!editor_open(edit, chosen->index->module))
        return editor_abandon(edit);
    self.trace = declare_trace(edit, chosen->binding);
    self.next = edit_variable(edit, SpvStorageClassPrivate, edit->word_type);
    self.region = edit_variable(edit, SpvStorageClassPrivate, edit->word_type);
    self.capacity = edit_variable(edit, SpvStorageClassPrivate, edit->word_type);
    const uint32_t opening = add_opening(&self, chosen->group_size), closing = add_closing(&self);
    const uint32_t *unrecorded = NULL;
    bool in_entry = false, opened = false;
    FOR_EACH_IN_CODE (instruction, &edit->old) {
        const SpvOp opcode = spirv_opcode(*instruction);
        if (opcode == SpvOpFunction) {
            in_entry = instruction[AT_RESULT] == edit->old.entry;
            unrecorded = instruction;
        }
        if (unrecorded && (ends_block(opcode) || opcode == SpvOpFunctionCall)) {
            if (in_entry && !opened)
                EDIT_CALL(edit, opening);
            opened |= in_entry;
            record_run(&self, chosen->recorded, unrecorded, instruction);
            unrecorded = instruction;
        }
        if (in_entry && opcode == SpvOpReturn)
            EDIT_CALL(edit, closing);
        edit_copy(edit, instruction);
    }
    return editor_finish(edit);
}
