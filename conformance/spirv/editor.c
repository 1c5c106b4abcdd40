#include "conformance/spirv/editor.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PARAMETERS = 255, AXES = 3 };

void edit_append(editor *self, module_section section, const uint32_t *words, size_t count) {
    word_list *list = &self->sections[section];
    if (list->count + count > list->capacity) {
        const size_t capacity = 2 * (list->count + count);
        uint32_t *grown = realloc(list->words, capacity * sizeof *words);
        self->out_of_memory |= !grown;
        if (grown)
            *list = (word_list){grown, list->count, capacity};
    }
    if (self->out_of_memory || !count)
        return;
    memcpy(list->words + list->count, words, count * sizeof *words);
    list->count += count;
}

void edit_emit(editor *self, module_section section, SpvOp opcode, const uint32_t *operands,
               size_t count) {
    edit_append(self, section, OPERANDS(spirv_first_word(opcode, (uint32_t)count + 1)));
    edit_append(self, section, operands, count);
}

uint32_t *edit_copy(editor *self, const uint32_t *instruction) {
    const size_t at = self->sections[self->writing].count;
    edit_append(self, self->writing, instruction, spirv_length(*instruction));
    return self->out_of_memory ? NULL : self->sections[self->writing].words + at;
}

static uint32_t define(editor *self, module_section section, SpvOp opcode, uint32_t type,
                       const uint32_t *operands, size_t count) {
    const uint32_t length = (uint32_t)count + (type ? AT_FIRST : AT_RESULT);
    edit_append(self, section, OPERANDS(spirv_first_word(opcode, length)));
    edit_append(self, section, &type, type != 0);
    edit_append(self, section, &self->next_id, 1);
    edit_append(self, section, operands, count);
    return self->next_id++;
}

uint32_t edit_value(editor *self, SpvOp opcode, uint32_t type, const uint32_t *operands,
                    size_t count) {
    return define(self, self->writing, opcode, type, operands, count);
}

uint32_t edit_declare(editor *self, SpvOp opcode, uint32_t type, const uint32_t *operands,
                      size_t count) {
    const word_list *list = &self->sections[SECTION_DECLARATIONS];
    const uint32_t head = type ? AT_FIRST : AT_RESULT;
    for (size_t at = 0; !self->out_of_memory && at < list->count;
         at += spirv_length(list->words[at])) {
        const uint32_t *known = list->words + at;
        if (*known == spirv_first_word(opcode, head + (uint32_t)count) &&
            (!type || known[AT_TYPE] == type) &&
            (!count || memcmp(known + head, operands, count * sizeof *operands) == 0))
            return known[head - 1];
    }
    return define(self, SECTION_DECLARATIONS, opcode, type, operands, count);
}

uint32_t edit_constant(editor *self, uint32_t value) {
    return DECLARE(self, SpvOpConstant, self->word_type, value);
}

uint32_t edit_pointer_type(editor *self, SpvStorageClass storage, uint32_t pointee) {
    return DECLARE(self, SpvOpTypePointer, 0, storage, pointee);
}

uint32_t edit_variable(editor *self, SpvStorageClass storage, uint32_t type) {
    return define(self, SECTION_DECLARATIONS, SpvOpVariable, edit_pointer_type(self, storage, type),
                  OPERANDS(storage));
}

static uint32_t input_variable(editor *self, SpvBuiltIn built_in, uint32_t type) {
    const word_list *list = &self->sections[SECTION_DECORATIONS];
    for (size_t at = 0; !self->out_of_memory && at < list->count;
         at += spirv_length(list->words[at]))
        if (spirv_opcode(list->words[at]) == SpvOpDecorate &&
            list->words[at + AT_DECORATION] == SpvDecorationBuiltIn &&
            list->words[at + AT_DECORATION_VALUE] == built_in)
            return list->words[at + AT_DECORATED];
    const uint32_t variable = edit_variable(self, SpvStorageClassInput, type);
    EDIT_IN(self, SECTION_DECORATIONS, SpvOpDecorate, variable, SpvDecorationBuiltIn, built_in);
    edit_append(self, SECTION_ENTRY, &variable, 1);
    word_list *entry = &self->sections[SECTION_ENTRY];
    entry->words[0] = spirv_first_word(SpvOpEntryPoint, (uint32_t)entry->count);
    return variable;
}

uint32_t edit_group_number(editor *self, uint32_t axis) {
    const uint32_t vector = DECLARE(self, SpvOpTypeVector, 0, self->word_type, AXES);
    const uint32_t all =
        EDIT_VALUE(self, SpvOpLoad, vector, input_variable(self, SpvBuiltInWorkgroupId, vector));
    return EDIT_WORD(self, SpvOpCompositeExtract, all, axis);
}

uint32_t edit_local_index(editor *self) {
    return EDIT_WORD(self, SpvOpLoad,
                     input_variable(self, SpvBuiltInLocalInvocationIndex, self->word_type));
}

uint32_t edit_begin_helper(editor *self, uint32_t parameter_type, uint32_t parameter_count) {
    uint32_t types[1 + MOST_PARAMETERS] = {self->void_type};
    for (uint32_t i = 1; i <= parameter_count; i++)
        types[i] = parameter_type;
    const uint32_t signature = edit_declare(self, SpvOpTypeFunction, 0, types, 1 + parameter_count);
    self->writing = SECTION_HELPERS;
    const uint32_t function =
        EDIT_VALUE(self, SpvOpFunction, self->void_type, SpvFunctionControlMaskNone, signature);
    for (uint32_t i = 0; i < parameter_count; i++)
        edit_value(self, SpvOpFunctionParameter, parameter_type, NULL, 0);
    edit_value(self, SpvOpLabel, 0, NULL, 0);
    return function;
}

void edit_end_helper(editor *self) {
    edit_emit(self, SECTION_HELPERS, SpvOpReturn, NULL, 0);
    edit_emit(self, SECTION_HELPERS, SpvOpFunctionEnd, NULL, 0);
    self->writing = SECTION_CODE;
}

uint32_t edit_if(editor *self, uint32_t condition) {
    const uint32_t then = self->next_id++, merge = self->next_id++;
    EDIT(self, SpvOpSelectionMerge, merge, SpvSelectionControlMaskNone);
    EDIT(self, SpvOpBranchConditional, condition, then, merge);
    EDIT(self, SpvOpLabel, then);
    return merge;
}

void edit_end_if(editor *self, uint32_t merge) {
    EDIT(self, SpvOpBranch, merge);
    EDIT(self, SpvOpLabel, merge);
}

static module_section section_of(SpvOp opcode) {
    switch (opcode) {
    case SpvOpCapability:
        return SECTION_CAPABILITIES;
    case SpvOpExtension:
    case SpvOpExtInstImport:
    case SpvOpMemoryModel:
        return SECTION_IMPORTS;
    case SpvOpEntryPoint:
        return SECTION_ENTRY;
    case SpvOpExecutionMode:
    case SpvOpSource:
    case SpvOpSourceExtension:
    case SpvOpName:
    case SpvOpMemberName:
        return SECTION_NAMES;
    case SpvOpDecorate:
    case SpvOpMemberDecorate:
        return SECTION_DECORATIONS;
    default:
        return SECTION_DECLARATIONS;
    }
}

bool editor_open(editor *self, spirv_module module) {
    *self = (editor){.writing = SECTION_CODE, .next_id = module.words[SPIRV_BOUND_WORD]};
    self->out_of_memory = !index_open(&self->old, module);
    const spirv_module head = {module.words, self->old.code};
    FOR_EACH_INSTRUCTION (at, head)
        edit_append(self, section_of(spirv_opcode(head.words[at])), head.words + at,
                    spirv_length(head.words[at]));
    self->void_type = edit_declare(self, SpvOpTypeVoid, 0, NULL, 0);
    self->bool_type = edit_declare(self, SpvOpTypeBool, 0, NULL, 0);
    self->word_type = DECLARE(self, SpvOpTypeInt, 0, WORD_BITS, 0);
    return !self->out_of_memory;
}

static word_list release(editor *self, word_list made) {
    for (module_section section = 0; section < SECTION_COUNT; section++)
        free(self->sections[section].words);
    index_close(&self->old);
    return made;
}

/* A list with room for `count` words, and the first few of the old module in it. */
static word_list begin_module(const editor *self, size_t count, size_t copied) {
    uint32_t *words = self->out_of_memory ? NULL : malloc(count * sizeof *words);
    if (words)
        memcpy(words, self->old.module.words, copied * sizeof *words);
    return (word_list){words, copied, count};
}

word_list editor_finish(editor *self) {
    size_t count = SPIRV_HEADER_WORDS;
    for (module_section section = 0; section < SECTION_COUNT; section++)
        count += self->sections[section].count;
    word_list made = begin_module(self, count, SPIRV_HEADER_WORDS);
    if (made.words)
        made.words[SPIRV_BOUND_WORD] = self->next_id;
    for (const word_list *part = self->sections; made.words && made.count < count; part++) {
        if (part->count)
            memcpy(made.words + made.count, part->words, part->count * sizeof *made.words);
        made.count += part->count;
    }
    return release(self, made);
}

word_list editor_abandon(editor *self) {
    return release(self, begin_module(self, self->old.module.count, self->old.module.count));
}
