/* Transforms of a module's work groups. */
#include "conformance/spirv/transforms.h"
#include "core/layout.h"

enum { AXES = 3, AT_ENTRY_FUNCTION = 2, AT_MODE_FUNCTION = 1 };

/* An invocation can take turns if it reads no more of its place than this_element() does, and if no
 * turn needs a variable as it was at the start. */
static bool can_take_turns(const spirv_index *index) {
    const uint32_t local = built_in_id(index, SpvBuiltInLocalInvocationId),
                   group = built_in_id(index, SpvBuiltInWorkgroupId);
    for (uint32_t id = 1; id < index->bound; id++) {
        const uint32_t *made = index->definitions[id];
        uint32_t axis = 0;
        if (defined_by(index, id) == SpvOpVariable && made[AT_FIRST] == SpvStorageClassPrivate &&
            spirv_length(*made) > AT_SECOND)
            return false;
        if (defined_by(index, id) == SpvOpLoad &&
            storage_of(index, made[AT_FIRST]) == SpvStorageClassInput &&
            !loads_component(index, made, group, &axis) &&
            !(loads_component(index, made, local, &axis) && axis == 0))
            return false;
    }
    return !invocations_cooperate(index);
}

/* The built-in WorkgroupSize overrides the execution mode. It moves to new constants. */
static void declare_shape(editor *self, const uint32_t *shape) {
    const uint32_t vector = DECLARE(self, SpvOpTypeVector, 0, self->word_type, AXES);
    const uint32_t first = self->next_id, whole = first + AXES;
    self->next_id = whole + 1;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        EDIT_IN(self, SECTION_DECLARATIONS, SpvOpSpecConstant, self->word_type, first + axis,
                shape[axis]);
        EDIT_IN(self, SECTION_DECORATIONS, SpvOpDecorate, first + axis, SpvDecorationSpecId, axis);
    }
    EDIT_IN(self, SECTION_DECLARATIONS, SpvOpSpecConstantComposite, vector, whole, first, first + 1,
            first + 2);
    const uint32_t old = built_in_id(&self->old, SpvBuiltInWorkgroupSize);
    const word_list *list = &self->sections[SECTION_DECORATIONS];
    for (size_t at = 0; !self->out_of_memory && at < list->count;
         at += spirv_length(list->words[at]))
        if (list->words[at + AT_DECORATED] == old)
            list->words[at + AT_DECORATED] = whole;
    if (!old)
        EDIT_IN(self, SECTION_DECORATIONS, SpvOpDecorate, whole, SpvDecorationBuiltIn,
                SpvBuiltInWorkgroupSize);
}

/* for (place = gl_LocalInvocationIndex; place < GROUP_SIZE; place += size) main(); */
static uint32_t add_turns(editor *self, uint32_t place, uint32_t size) {
    const uint32_t function = edit_begin_helper(self, 0, 0);
    const uint32_t header = self->next_id++, body = self->next_id++, next = self->next_id++,
                   done = self->next_id++;
    EDIT(self, SpvOpStore, place, edit_local_index(self));
    EDIT(self, SpvOpBranch, header);
    EDIT(self, SpvOpLabel, header);
    const uint32_t now = EDIT_WORD(self, SpvOpLoad, place);
    const uint32_t within =
        EDIT_VALUE(self, SpvOpULessThan, self->bool_type, now, edit_constant(self, GROUP_SIZE));
    EDIT(self, SpvOpLoopMerge, done, next, SpvLoopControlMaskNone);
    EDIT(self, SpvOpBranchConditional, within, body, done);
    EDIT(self, SpvOpLabel, body);
    EDIT_CALL(self, self->old.entry);
    EDIT(self, SpvOpBranch, next);
    EDIT(self, SpvOpLabel, next);
    EDIT(self, SpvOpStore, place, EDIT_WORD(self, SpvOpIAdd, now, edit_constant(self, size)));
    EDIT(self, SpvOpBranch, header);
    EDIT(self, SpvOpLabel, done);
    edit_end_helper(self);
    return function;
}

static void move_entry_point(editor *self, uint32_t function) {
    const word_list *list = &self->sections[SECTION_NAMES];
    self->sections[SECTION_ENTRY].words[AT_ENTRY_FUNCTION] = function;
    for (size_t at = 0; at < list->count; at += spirv_length(list->words[at]))
        if (spirv_opcode(list->words[at]) == SpvOpExecutionMode)
            list->words[at + AT_MODE_FUNCTION] = function;
}

word_list with_group_shape(spirv_module module, const uint32_t shape[3]) {
    editor self;
    if (!editor_open(&self, module) || !can_take_turns(&self.old))
        return editor_abandon(&self);
    const uint32_t local = built_in_id(&self.old, SpvBuiltInLocalInvocationId);
    const uint32_t place = edit_variable(&self, SpvStorageClassPrivate, self.word_type);
    declare_shape(&self, shape);
    FOR_EACH_IN_CODE (instruction, &self.old) {
        uint32_t axis = 0;
        if (loads_component(&self.old, instruction, local, &axis))
            EDIT(&self, SpvOpLoad, self.word_type, instruction[AT_RESULT], place);
        else
            edit_copy(&self, instruction);
    }
    move_entry_point(&self, add_turns(&self, place, shape[0] * shape[1] * shape[2]));
    return editor_finish(&self);
}

word_list as_group(spirv_module module, uint32_t group) {
    editor self;
    if (!editor_open(&self, module) || !group)
        return editor_abandon(&self);
    const uint32_t variable = built_in_id(&self.old, SpvBuiltInWorkgroupId);
    const uint32_t numbers[AXES] = {group % GROUPS_PER_ROW, group / GROUPS_PER_ROW};
    FOR_EACH_IN_CODE (instruction, &self.old) {
        uint32_t axis = 0;
        if (!loads_component(&self.old, instruction, variable, &axis)) {
            edit_copy(&self, instruction);
            continue;
        }
        /* A sum, since a constant would let the compiler fold what it could not before. */
        const uint32_t own = EDIT_WORD(&self, SpvOpLoad, instruction[AT_FIRST]);
        EDIT(&self, SpvOpIAdd, self.word_type, instruction[AT_RESULT], own,
             edit_constant(&self, numbers[axis]));
    }
    return editor_finish(&self);
}
