#include "rewriter.h"

#include <string.h>

enum { MAX_WIDTH = 4, DOUBLE_BITS = 64 };

struct rewriter {
    editor edit;
    const settings *chosen;
    bool has_doubles;
};

static uint32_t type_id(rewriter *self, value_type type) {
    editor *edit = &self->edit;
    self->has_doubles |= type == AS_DOUBLE;
    if (type == AS_BOOL || type == AS_WORD)
        return type == AS_BOOL ? edit->bool_type : edit->word_type;
    if (type == AS_WORD_PAIR)
        return DECLARE(edit, SpvOpTypeStruct, 0, edit->word_type, edit->word_type);
    return DECLARE(edit, SpvOpTypeFloat, 0, type == AS_DOUBLE ? DOUBLE_BITS : WORD_BITS);
}

uint32_t word_constant(rewriter *self, uint32_t value) {
    return edit_constant(&self->edit, value);
}

uint32_t double_constant(rewriter *self, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return DECLARE(&self->edit, SpvOpConstant, type_id(self, AS_DOUBLE), (uint32_t)bits,
                   (uint32_t)(bits >> WORD_BITS));
}

uint32_t emit_value(rewriter *self, SpvOp opcode, value_type type, const uint32_t *operands,
                    size_t count) {
    return edit_value(&self->edit, opcode, type_id(self, type), operands, count);
}

uint32_t with_constant(rewriter *self, SpvOp opcode, uint32_t word, uint32_t constant) {
    return VALUE(self, opcode, AS_WORD, word, word_constant(self, constant));
}

const settings *rewriter_settings(const rewriter *self) {
    return self->chosen;
}

const uint32_t *definition_of(const rewriter *self, uint32_t value) {
    return self->edit.old.definitions[value];
}

bool may_contract(const rewriter *self, uint32_t value) {
    return !decoration_of(&self->edit.old, value, SpvDecorationNoContraction);
}

/* The declaration of a value's type, if that is a vector. */
static const uint32_t *vector_type_of(const rewriter *self, uint32_t value) {
    const uint32_t *type = definition_of(self, type_of(&self->edit.old, value));
    return spirv_opcode(*type) == SpvOpTypeVector ? type : NULL;
}

uint32_t component_of(rewriter *self, uint32_t value, uint32_t component) {
    return vector_type_of(self, value)
               ? VALUE(self, SpvOpCompositeExtract, AS_FLOAT, value, component)
               : value;
}

static bool is_taken(const rewriter *self, const rewrite_rule *rule, const uint32_t *instruction) {
    if (!result_type_of(instruction))
        return false;
    const uint32_t *vector = vector_type_of(self, instruction[AT_RESULT]);
    const uint32_t *type = definition_of(self, vector ? vector[AT_ELEMENT] : instruction[AT_TYPE]);
    return spirv_opcode(*type) == SpvOpTypeFloat && type[AT_WIDTH] == WORD_BITS &&
           rule->takes(self, instruction);
}

static void replace(rewriter *self, const rewrite_rule *rule, const uint32_t *instruction) {
    const uint32_t *vector = vector_type_of(self, instruction[AT_RESULT]);
    const uint32_t width = vector ? vector[AT_LENGTH] : 1;
    uint32_t operands[2 + MAX_WIDTH] = {instruction[AT_TYPE], instruction[AT_RESULT]};
    for (uint32_t i = 0; i < width; i++)
        operands[2 + i] = rule->replace(self, instruction, i);
    edit_emit(&self->edit, SECTION_CODE, vector ? SpvOpCompositeConstruct : SpvOpCopyObject,
              operands, 2 + width);
}

/* What replaces an operation is no arithmetic, and may not keep its NoContraction. */
static void drop_decorations(rewriter *self, const rewrite_rule *rule) {
    word_list *list = &self->edit.sections[SECTION_DECORATIONS];
    size_t kept = 0;
    for (size_t at = 0, length = 0; at < list->count; at += length) {
        length = spirv_length(list->words[at]);
        if (is_taken(self, rule, definition_of(self, list->words[at + AT_DECORATED])))
            continue;
        memmove(list->words + kept, list->words + at, length * sizeof *list->words);
        kept += length;
    }
    list->count = kept;
}

word_list with_rule(spirv_module module, const rewrite_rule *rule, const settings *chosen) {
    rewriter self = {.chosen = chosen};
    if (!editor_open(&self.edit, module))
        return editor_abandon(&self.edit);
    drop_decorations(&self, rule);
    FOR_EACH_IN_CODE (instruction, &self.edit.old)
        if (is_taken(&self, rule, instruction))
            replace(&self, rule, instruction);
        else
            edit_copy(&self.edit, instruction);
    if (self.has_doubles)
        EDIT_IN(&self.edit, SECTION_CAPABILITIES, SpvOpCapability, SpvCapabilityFloat64);
    return editor_finish(&self.edit);
}
