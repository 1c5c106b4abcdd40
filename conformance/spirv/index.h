/* A SPIR-V module, with its definitions by id. It must be valid, as those of our own build are. */
#ifndef CONFORMANCE_SPIRV_INDEX_H
#define CONFORMANCE_SPIRV_INDEX_H

#include "gpu/spirv.h"

/* Places in an instruction that has a type and a result. */
enum { AT_TYPE = 1, AT_RESULT = 2, AT_FIRST = 3, AT_SECOND = 4, AT_THIRD = 5, AT_FOURTH = 6 };
/* In the declaration of a type. */
enum { AT_DECLARED = 1, AT_WIDTH = 2, AT_SIGNEDNESS = 3, AT_ELEMENT = 2, AT_LENGTH = 3 };
enum { AT_STORAGE = 2, AT_POINTEE = 3 };
/* In a decoration, a store and a branch. */
enum { AT_DECORATED = 1, AT_DECORATION = 2, AT_DECORATION_VALUE = 3 };
enum { AT_POINTER = 1, AT_STORED = 2, AT_CONDITION = 1, AT_IF_TRUE = 2, AT_IF_FALSE = 3 };

enum { WORD_BITS = 32 };

typedef struct {
    spirv_module module;
    const uint32_t **definitions; /* NULL for an id that has none */
    uint32_t bound, entry;        /* the entry point's function */
    size_t code;                  /* the offset of the first function */
} spirv_index;

/* Runs `instruction` over the functions' instructions. */
#define FOR_EACH_IN_CODE(instruction, index)                                  \
    for (const uint32_t *instruction = (index)->module.words + (index)->code; \
         (instruction) < (index)->module.words + (index)->module.count;       \
         (instruction) += spirv_length(*(instruction))) /* NOLINT(bugprone-macro-parentheses) */

/* False if memory has run out. Close the index in either case. */
bool index_open(spirv_index *index, spirv_module module);
void index_close(spirv_index *index);

/* Both are 0 for an instruction that has none. */
uint32_t result_of(const uint32_t *instruction);
uint32_t result_type_of(const uint32_t *instruction);

SpvOp defined_by(const spirv_index *index, uint32_t id); /* OpNop, if by nothing */
uint32_t type_of(const spirv_index *index, uint32_t value);
uint32_t pointee_of(const spirv_index *index, uint32_t pointer);
SpvStorageClass storage_of(const spirv_index *index, uint32_t pointer);
uint32_t constant_value(const spirv_index *index, uint32_t constant);

/* The members of a struct, or the elements of a vector or of an array of fixed length. */
uint32_t member_count(const spirv_index *index, uint32_t type);
uint32_t member_type(const spirv_index *index, uint32_t type, uint32_t member);

/* Its booleans and 32-bit numbers, counted; 0 if it has anything else in it. */
uint32_t type_words(const spirv_index *index, uint32_t type);
/* The words before a member. No type in a lane or in the push constants has padding. */
uint32_t member_offset(const spirv_index *index, uint32_t type, uint32_t member);

/* The instruction that decorates an id so, or NULL. */
const uint32_t *decoration_of(const spirv_index *index, uint32_t id, SpvDecoration decoration);
uint32_t built_in_id(const spirv_index *index, SpvBuiltIn built_in); /* or 0 */

/* Whether it is the load of one component of that variable; and if so, of which. */
bool loads_component(const spirv_index *index, const uint32_t *instruction, uint32_t variable,
                     uint32_t *component);

/* Whether invocations work together, through barriers, shared memory or subgroups. */
bool invocations_cooperate(const spirv_index *index);

/* Whether a block's ordinary instructions end before this one. */
bool ends_block(SpvOp opcode);

#endif
