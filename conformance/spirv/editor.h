/* Makes a new module from an old one. Everything but the functions is copied at once; the caller
 * copies those, and adds what it likes. Old ids keep their meanings, so a line table stays true. */
#ifndef CONFORMANCE_SPIRV_EDITOR_H
#define CONFORMANCE_SPIRV_EDITOR_H

#include "conformance/spirv/index.h"

/* The caller frees `words`, which is NULL in a module that could not be made for lack of memory. */
typedef struct {
    uint32_t *words;
    size_t count, capacity;
} word_list;

typedef enum {
    SECTION_CAPABILITIES,
    SECTION_IMPORTS, /* extensions, instruction sets and the memory model */
    SECTION_ENTRY,
    SECTION_NAMES, /* execution modes, and what is for debuggers */
    SECTION_DECORATIONS,
    SECTION_DECLARATIONS,
    SECTION_CODE,
    SECTION_HELPERS, /* new functions */
    SECTION_COUNT
} module_section;

typedef struct {
    spirv_index old;
    word_list sections[SECTION_COUNT];
    module_section writing; /* SECTION_CODE, or within a helper SECTION_HELPERS */
    uint32_t next_id;
    uint32_t void_type, bool_type, word_type;
    bool out_of_memory;
} editor;

/* Finish or abandon it, whether or not this succeeds. */
bool editor_open(editor *self, spirv_module module);
word_list editor_finish(editor *self);
word_list editor_abandon(editor *self); /* gives the old module as it is */

#define OPERANDS(...) \
    (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

void edit_append(editor *self, module_section section, const uint32_t *words, size_t count);
void edit_emit(editor *self, module_section section, SpvOp opcode, const uint32_t *operands,
               size_t count);
#define EDIT_IN(self, section, opcode, ...) edit_emit(self, section, opcode, OPERANDS(__VA_ARGS__))
#define EDIT(self, opcode, ...) EDIT_IN(self, (self)->writing, opcode, __VA_ARGS__)

/* Copies an instruction into the code, and returns the copy, which the next edit may move. NULL if
 * memory has run out. */
uint32_t *edit_copy(editor *self, const uint32_t *instruction);

/* An instruction with a result, whose id it returns. */
uint32_t edit_value(editor *self, SpvOp opcode, uint32_t type, const uint32_t *operands,
                    size_t count);
#define EDIT_VALUE(self, opcode, type, ...) edit_value(self, opcode, type, OPERANDS(__VA_ARGS__))
#define EDIT_WORD(self, opcode, ...) EDIT_VALUE(self, opcode, (self)->word_type, __VA_ARGS__)

/* The id of a declaration, which is added unless the module has it. A type's `type` is 0. */
uint32_t edit_declare(editor *self, SpvOp opcode, uint32_t type, const uint32_t *operands,
                      size_t count);
#define DECLARE(self, opcode, type, ...) edit_declare(self, opcode, type, OPERANDS(__VA_ARGS__))
uint32_t edit_constant(editor *self, uint32_t value); /* a word */
uint32_t edit_pointer_type(editor *self, SpvStorageClass storage, uint32_t pointee);
uint32_t edit_variable(editor *self, SpvStorageClass storage, uint32_t type); /* a new global */

/* Loads a word of a built-in input, which is declared unless the module has it. */
uint32_t edit_group_number(editor *self, uint32_t axis);
uint32_t edit_local_index(editor *self);

/* Begins a void function, with parameters of one type, whose ids follow the one that is returned.
 * Helpers may not nest. */
uint32_t edit_begin_helper(editor *self, uint32_t parameter_type, uint32_t parameter_count);
void edit_end_helper(editor *self);
#define EDIT_CALL(self, ...) EDIT_VALUE(self, SpvOpFunctionCall, (self)->void_type, __VA_ARGS__)

/* What is emitted between these two runs only under the condition. Both end the current block. */
uint32_t edit_if(editor *self, uint32_t condition);
void edit_end_if(editor *self, uint32_t merge);

#endif
