/* Replaces a module's float operations by others, one component at a time. */
#ifndef TESTS_LAYER_REWRITER_H
#define TESTS_LAYER_REWRITER_H

#include "gpu/spirv.h"
#include "settings.h"

/* Places in an instruction that has a result. */
enum { TYPE_WORD = 1, RESULT_WORD = 2, FIRST_WORD = 3, SECOND_WORD = 4 };
enum { BUILT_IN_WORD = 4, BUILT_IN_ARGUMENT_WORD = 5 };

/* A module that grows. Start from {0}, and free `words`. */
typedef struct {
    uint32_t *words;
    size_t count;
} new_module;

void module_append(new_module *target, const uint32_t *words, size_t count);

typedef enum { AS_BOOL, AS_WORD, AS_WORD_PAIR, AS_FLOAT, AS_DOUBLE, TYPE_COUNT } value_type;

typedef struct rewriter rewriter;

typedef struct {
    /* Asked of each instruction that gives a float, or a vector of them. */
    bool (*takes)(const rewriter *self, const uint32_t *instruction);
    /* Emits what stands for one component of it, and returns that float's id. */
    uint32_t (*replace)(rewriter *self, const uint32_t *instruction, uint32_t component);
} rewrite_rule;

new_module with_rule(spirv_module module, const rewrite_rule *rule, const settings *chosen);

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
#define VALUE(self, opcode, type, ...)                              \
    emit_value(self, opcode, type, (const uint32_t[]){__VA_ARGS__}, \
               sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

/* An operation on a word and a constant. */
uint32_t with_constant(rewriter *self, SpvOp opcode, uint32_t word, uint32_t constant);

#endif
