#define SPV_ENABLE_UTILITY_CODE
#include "rewriter.h"

#include <stdlib.h>
#include <string.h>

enum { CHUNK_WORDS = 1024, MAX_WIDTH = 4 };
enum { DECLARED_WORD = 1, WIDTH_WORD = 2, SIGNEDNESS_WORD = 3 };
enum { COMPONENT_TYPE_WORD = 2, COMPONENT_COUNT_WORD = 3, DECORATED_WORD = 1, DECORATION_WORD = 2 };

typedef struct {
    const uint32_t *definition;
    bool sealed, replaced;
} id_facts;

struct rewriter {
    const settings *chosen;
    id_facts *ids;
    uint32_t next_id, types[TYPE_COUNT];
    new_module declarations, code; /* what is added before the functions, and the functions */
};

void module_append(new_module *target, const uint32_t *words, size_t count) {
    if (!count)
        return;
    const size_t chunks = (target->count + count) / CHUNK_WORDS + 1;
    uint32_t *grown = realloc(target->words, chunks * CHUNK_WORDS * sizeof *words);
    if (!grown)
        give_up("a shader", "out of memory");
    memcpy(grown + target->count, words, count * sizeof *words);
    *target = (new_module){grown, target->count + count};
}

static void emit(new_module *target, SpvOp opcode, const uint32_t *operands, size_t count) {
    const uint32_t first = spirv_first_word(opcode, (uint32_t)count + 1);
    module_append(target, &first, 1);
    module_append(target, operands, count);
}

#define EMIT(target, opcode, ...)                         \
    emit(target, opcode, (const uint32_t[]){__VA_ARGS__}, \
         sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

static uint32_t type_id(rewriter *self, value_type type) {
    if (self->types[type])
        return self->types[type];
    const uint32_t word = type == AS_WORD_PAIR ? type_id(self, AS_WORD) : 0;
    const uint32_t id = self->types[type] = self->next_id++;
    if (type == AS_BOOL)
        EMIT(&self->declarations, SpvOpTypeBool, id);
    else if (type == AS_WORD)
        EMIT(&self->declarations, SpvOpTypeInt, id, 32, 0);
    else if (type == AS_WORD_PAIR)
        EMIT(&self->declarations, SpvOpTypeStruct, id, word, word);
    else
        EMIT(&self->declarations, SpvOpTypeFloat, id, type == AS_DOUBLE ? 64 : 32);
    return id;
}

uint32_t word_constant(rewriter *self, uint32_t value) {
    const uint32_t type = type_id(self, AS_WORD);
    EMIT(&self->declarations, SpvOpConstant, type, self->next_id, value);
    return self->next_id++;
}

uint32_t double_constant(rewriter *self, double value) {
    const uint32_t type = type_id(self, AS_DOUBLE);
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    EMIT(&self->declarations, SpvOpConstant, type, self->next_id, (uint32_t)bits,
         (uint32_t)(bits >> 32));
    return self->next_id++;
}

uint32_t emit_value(rewriter *self, SpvOp opcode, value_type type, const uint32_t *operands,
                    size_t count) {
    const uint32_t declared = type_id(self, type);
    const uint32_t head[] = {spirv_first_word(opcode, (uint32_t)count + 3), declared,
                             self->next_id};
    module_append(&self->code, head, 3);
    module_append(&self->code, operands, count);
    return self->next_id++;
}

uint32_t with_constant(rewriter *self, SpvOp opcode, uint32_t word, uint32_t constant) {
    return VALUE(self, opcode, AS_WORD, word, word_constant(self, constant));
}

const settings *rewriter_settings(const rewriter *self) {
    return self->chosen;
}

const uint32_t *definition_of(const rewriter *self, uint32_t value) {
    return self->ids[value].definition;
}

bool may_contract(const rewriter *self, uint32_t value) {
    return !self->ids[value].sealed;
}

/* The declaration of a value's type, if that is a vector. */
static const uint32_t *vector_type_of(const rewriter *self, uint32_t value) {
    const uint32_t *type = definition_of(self, definition_of(self, value)[TYPE_WORD]);
    return spirv_opcode(*type) == SpvOpTypeVector ? type : NULL;
}

uint32_t component_of(rewriter *self, uint32_t value, uint32_t component) {
    return vector_type_of(self, value)
               ? VALUE(self, SpvOpCompositeExtract, AS_FLOAT, value, component)
               : value;
}

static void note_type(rewriter *self, const uint32_t *instruction) {
    const SpvOp opcode = spirv_opcode(*instruction);
    if (opcode == SpvOpTypeBool)
        self->types[AS_BOOL] = instruction[DECLARED_WORD];
    if (opcode == SpvOpTypeInt && instruction[WIDTH_WORD] == 32 && !instruction[SIGNEDNESS_WORD])
        self->types[AS_WORD] = instruction[DECLARED_WORD];
    if (opcode == SpvOpTypeFloat && instruction[WIDTH_WORD] >= 32)
        self->types[instruction[WIDTH_WORD] == 32 ? AS_FLOAT : AS_DOUBLE] =
            instruction[DECLARED_WORD];
}

static void survey(rewriter *self, spirv_module module) {
    FOR_EACH_INSTRUCTION (at, module) {
        const uint32_t *instruction = module.words + at;
        bool has_result = false, has_type = false;
        SpvHasResultAndType(spirv_opcode(*instruction), &has_result, &has_type);
        if (has_result)
            self->ids[instruction[has_type ? RESULT_WORD : DECLARED_WORD]].definition = instruction;
        if (spirv_opcode(*instruction) == SpvOpDecorate &&
            instruction[DECORATION_WORD] == SpvDecorationNoContraction)
            self->ids[instruction[DECORATED_WORD]].sealed = true;
        note_type(self, instruction);
    }
}

static bool gives_floats(const rewriter *self, const uint32_t *instruction) {
    bool has_result = false, has_type = false;
    SpvHasResultAndType(spirv_opcode(*instruction), &has_result, &has_type);
    if (!has_type)
        return false;
    const uint32_t *vector = vector_type_of(self, instruction[RESULT_WORD]);
    return (vector ? vector[COMPONENT_TYPE_WORD] : instruction[TYPE_WORD]) == self->types[AS_FLOAT];
}

static void replace(rewriter *self, const rewrite_rule *rule, const uint32_t *instruction) {
    const uint32_t *vector = vector_type_of(self, instruction[RESULT_WORD]);
    const uint32_t width = vector ? vector[COMPONENT_COUNT_WORD] : 1;
    uint32_t operands[2 + MAX_WIDTH] = {instruction[TYPE_WORD], instruction[RESULT_WORD]};
    for (uint32_t i = 0; i < width; i++)
        operands[2 + i] = rule->replace(self, instruction, i);
    emit(&self->code, vector ? SpvOpCompositeConstruct : SpvOpCopyObject, operands, 2 + width);
    self->ids[instruction[RESULT_WORD]].replaced = true;
}

/* Returns the offset of the first function. */
static size_t rewrite_functions(rewriter *self, spirv_module module, const rewrite_rule *rule) {
    size_t first = 0;
    FOR_EACH_INSTRUCTION (at, module) {
        const uint32_t *instruction = module.words + at;
        if (!first && spirv_opcode(*instruction) == SpvOpFunction)
            first = at;
        if (first && gives_floats(self, instruction) && rule->takes(self, instruction))
            replace(self, rule, instruction);
        else if (first)
            module_append(&self->code, instruction, spirv_length(*instruction));
    }
    return first;
}

new_module with_rule(spirv_module module, const rewrite_rule *rule, const settings *chosen) {
    rewriter self = {chosen, calloc(module.words[SPIRV_BOUND_WORD], sizeof *self.ids),
                     .next_id = module.words[SPIRV_BOUND_WORD]};
    if (!self.ids)
        give_up("a shader", "out of memory");
    survey(&self, module);
    const spirv_module head = {module.words, rewrite_functions(&self, module, rule)};

    new_module out = {0};
    module_append(&out, module.words, SPIRV_HEADER_WORDS);
    out.words[SPIRV_BOUND_WORD] = self.next_id;
    if (self.types[AS_DOUBLE])
        EMIT(&out, SpvOpCapability, SpvCapabilityFloat64);
    /* What replaces an operation is no arithmetic, and may not keep its NoContraction. */
    FOR_EACH_INSTRUCTION (at, head)
        if (spirv_opcode(head.words[at]) != SpvOpDecorate ||
            !self.ids[head.words[at + DECORATED_WORD]].replaced)
            module_append(&out, head.words + at, spirv_length(head.words[at]));
    module_append(&out, self.declarations.words, self.declarations.count);
    module_append(&out, self.code.words, self.code.count);
    free(self.declarations.words);
    free(self.code.words);
    free(self.ids);
    return out;
}
