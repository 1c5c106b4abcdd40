/* Values that a compiler cannot know, and a store that it cannot leave out. */
#include "conformance/spirv/transforms.h"

#define SPOILED_BITS 0x7badc0deu /* far from any value of a lane, as a float or as an integer */

enum { AT_MEMBER_DECORATION = 3, MOST_DEPTH = 16 };

static bool is_read_only(const spirv_index *index, uint32_t variable) {
    const spirv_module head = {index->module.words, index->code};
    FOR_EACH_INSTRUCTION (at, head)
        if (spirv_opcode(head.words[at]) == SpvOpMemberDecorate &&
            head.words[at + AT_DECORATED] == pointee_of(index, variable) &&
            head.words[at + AT_MEMBER_DECORATION] == SpvDecorationNonWritable)
            return true;
    return decoration_of(index, variable, SpvDecorationNonWritable) != NULL;
}

bool opaque_find(const spirv_index *index, opaque_parts *found) {
    *found = (opaque_parts){0};
    for (uint32_t id = 1; id < index->bound; id++) {
        if (defined_by(index, id) != SpvOpVariable)
            continue;
        if (storage_of(index, id) == SpvStorageClassPushConstant)
            found->push_constants = id;
        if (!found->lane && storage_of(index, id) == SpvStorageClassStorageBuffer &&
            !is_read_only(index, id))
            found->lane = id;
    }
    return found->push_constants && found->lane;
}

/* A pointer to the first number in a variable, and that number's type. */
static uint32_t first_number(editor *self, uint32_t variable, uint32_t *type) {
    uint32_t chain[1 + MOST_DEPTH] = {variable}, length = 1;
    for (*type = pointee_of(&self->old, variable); defined_by(&self->old, *type) != SpvOpTypeInt &&
                                                   defined_by(&self->old, *type) != SpvOpTypeFloat;
         *type = member_type(&self->old, *type, 0))
        chain[length++] = edit_constant(self, 0);
    const uint32_t pointer = edit_pointer_type(self, storage_of(&self->old, variable), *type);
    return edit_value(self, SpvOpAccessChain, pointer, chain, length);
}

/* The first push constant is a count, so its sign bit is clear. */
uint32_t opaque_zero(editor *self, opaque_parts parts) {
    uint32_t type = 0;
    const uint32_t pointer = first_number(self, parts.push_constants, &type);
    const uint32_t count = EDIT_VALUE(self, SpvOpLoad, type, pointer);
    return EDIT_WORD(self, SpvOpShiftRightArithmetic, count, edit_constant(self, WORD_BITS - 1));
}

uint32_t opaque_false(editor *self, opaque_parts parts) {
    const uint32_t zero = opaque_zero(self, parts);
    return EDIT_VALUE(self, SpvOpINotEqual, self->bool_type, zero, edit_constant(self, 0));
}

void opaque_spoil_lane(editor *self, opaque_parts parts) {
    uint32_t type = 0;
    const uint32_t pointer = first_number(self, parts.lane, &type);
    EDIT(self, SpvOpStore, pointer, DECLARE(self, SpvOpConstant, type, SPOILED_BITS));
}
