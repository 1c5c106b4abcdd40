/* Replaces a module's float operations by others, one component at a time. */
#ifndef TESTS_LAYER_REWRITER_H
#define TESTS_LAYER_REWRITER_H

#include "conformance/spirv/editor.h"
#include "settings.h"

/* Places in a call of a built-in function. */
enum { AT_BUILT_IN = 4, AT_BUILT_IN_ARGUMENT = 5 };

typedef enum { AS_BOOL, AS_WORD, AS_WORD_PAIR, AS_FLOAT, AS_DOUBLE } value_type;

typedef struct rewriter rewriter;

typedef struct {
    /* Asked of each instruction that gives a float, or a vector of them. */
    bool (*takes)(const rewriter *self, const uint32_t *instruction);
    /* Emits what stands for one component of it, and returns that float's id. */
    uint32_t (*replace)(rewriter *self, const uint32_t *instruction, uint32_t component);
} rewrite_rule;

word_list with_rule(spirv_module module, const rewrite_rule *rule, const settings *chosen);

/* For the rules. Values go by their ids. */

const settings *rewriter_settings(const rewriter *self);
const uint32_t *definition_of(const rewriter *self, uint32_t value);
bool may_contract(const rewriter *self, uint32_t value);

/* Of a vector; a scalar is each of its own components. */
uint32_t component_of(rewriter *self, uint32_t value, uint32_t component);
uint32_t word_constant(rewriter *self, uint32_t value);
uint32_t double_constant(rewriter *self, double value);

uint32_t emit_value(rewriter *self, SpvOp opcode, value_type type, const uint32_t *operands,
                    size_t count);
#define VALUE(self, opcode, type, ...) emit_value(self, opcode, type, OPERANDS(__VA_ARGS__))

/* An operation on a word and a constant. */
uint32_t with_constant(rewriter *self, SpvOp opcode, uint32_t word, uint32_t constant);

#endif
