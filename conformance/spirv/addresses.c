/* Buffer device addresses. A lane's variable becomes a block that holds only a pointer to the old
 * block, and every pointer into a lane becomes a physical one. */
#include "conformance/spirv/transforms.h"

#include <stdlib.h>
#include <string.h>

#define EXTENSION "SPV_KHR_physical_storage_buffer"
enum { AT_ADDRESSING = 1 };

static bool is_lane(const spirv_index *index, uint32_t id) {
    return defined_by(index, id) == SpvOpVariable &&
           storage_of(index, id) == SpvStorageClassStorageBuffer;
}

static void declare_addressing(editor *self) {
    uint32_t name[sizeof EXTENSION / sizeof(uint32_t) + 1] = {0};
    memcpy(name, EXTENSION, sizeof EXTENSION);
    EDIT_IN(self, SECTION_CAPABILITIES, SpvOpCapability,
            SpvCapabilityPhysicalStorageBufferAddresses);
    edit_emit(self, SECTION_CAPABILITIES, SpvOpExtension, name,
              (sizeof EXTENSION + sizeof *name - 1) / sizeof *name);
    const word_list *list = &self->sections[SECTION_IMPORTS];
    for (size_t at = 0; at < list->count; at += spirv_length(list->words[at]))
        if (spirv_opcode(list->words[at]) == SpvOpMemoryModel)
            list->words[at + AT_ADDRESSING] = SpvAddressingModelPhysicalStorageBuffer64;
}

static void declare_holder(editor *self, const uint32_t *variable) {
    const uint32_t block = self->next_id++;
    /* A newer glslang marks the variable of a lane that is only written, and this one is read. */
    const word_list *notes = &self->sections[SECTION_DECORATIONS];
    for (size_t at = 0; !self->out_of_memory && at < notes->count;
         at += spirv_length(notes->words[at]))
        if (notes->words[at + AT_DECORATED] == variable[AT_RESULT] &&
            notes->words[at + AT_DECORATION] == SpvDecorationNonReadable)
            notes->words[at + AT_DECORATION] = SpvDecorationNonWritable;
    EDIT_IN(self, SECTION_DECLARATIONS, SpvOpTypeStruct, block, variable[AT_TYPE]);
    EDIT_IN(self, SECTION_DECORATIONS, SpvOpDecorate, block, SpvDecorationBlock);
    EDIT_IN(self, SECTION_DECORATIONS, SpvOpMemberDecorate, block, 0, SpvDecorationOffset, 0);
    EDIT_IN(self, SECTION_DECORATIONS, SpvOpMemberDecorate, block, 0, SpvDecorationNonWritable);
    EDIT_IN(self, SECTION_DECLARATIONS, SpvOpVariable,
            edit_pointer_type(self, SpvStorageClassStorageBuffer, block), variable[AT_RESULT],
            SpvStorageClassStorageBuffer);
}

/* Writes the declarations again, with the new types of pointers and of lanes. */
static void redeclare(editor *self) {
    const word_list old = self->sections[SECTION_DECLARATIONS];
    self->sections[SECTION_DECLARATIONS] = (word_list){0};
    for (size_t at = 0; at < old.count; at += spirv_length(old.words[at])) {
        uint32_t *declaration = old.words + at;
        if (spirv_opcode(*declaration) == SpvOpTypePointer &&
            declaration[AT_STORAGE] == SpvStorageClassStorageBuffer)
            declaration[AT_STORAGE] = SpvStorageClassPhysicalStorageBuffer;
        if (is_lane(&self->old, result_of(declaration)))
            declare_holder(self, declaration);
        else
            edit_append(self, SECTION_DECLARATIONS, declaration, spirv_length(*declaration));
    }
    free(old.words);
}

static void chain_from_address(editor *self, const uint32_t *chain) {
    const uint32_t type = type_of(&self->old, chain[AT_FIRST]);
    const uint32_t pointer = edit_pointer_type(self, SpvStorageClassStorageBuffer, type);
    const uint32_t holder =
        EDIT_VALUE(self, SpvOpAccessChain, pointer, chain[AT_FIRST], edit_constant(self, 0));
    const uint32_t address = EDIT_VALUE(self, SpvOpLoad, type, holder);
    uint32_t *copy = edit_copy(self, chain);
    if (copy)
        copy[AT_FIRST] = address;
}

static void copy_instruction(editor *self, const uint32_t *instruction) {
    const SpvOp opcode = spirv_opcode(*instruction);
    const spirv_index *old = &self->old;
    if (opcode == SpvOpAccessChain && is_lane(old, instruction[AT_FIRST]))
        chain_from_address(self, instruction);
    else if (opcode == SpvOpLoad &&
             storage_of(old, instruction[AT_FIRST]) == SpvStorageClassStorageBuffer)
        EDIT(self, opcode, instruction[AT_TYPE], instruction[AT_RESULT], instruction[AT_FIRST],
             SpvMemoryAccessAlignedMask, sizeof(uint32_t));
    else if (opcode == SpvOpStore &&
             storage_of(old, instruction[AT_POINTER]) == SpvStorageClassStorageBuffer)
        EDIT(self, opcode, instruction[AT_POINTER], instruction[AT_STORED],
             SpvMemoryAccessAlignedMask, sizeof(uint32_t));
    else
        edit_copy(self, instruction);
}

word_list with_addresses(spirv_module module) {
    editor self;
    if (!editor_open(&self, module))
        return editor_abandon(&self);
    redeclare(&self);
    declare_addressing(&self);
    FOR_EACH_IN_CODE (instruction, &self.old)
        copy_instruction(&self, instruction);
    return editor_finish(&self);
}
