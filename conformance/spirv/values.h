/* The latest value of each id in one invocation, and what an instruction should make of them. */
#ifndef CONFORMANCE_SPIRV_VALUES_H
#define CONFORMANCE_SPIRV_VALUES_H

#include "conformance/spirv/index.h"
#include "core/text.h"

typedef enum { CELL_UINT, CELL_INT, CELL_FLOAT, CELL_BOOL } cell_type;

/* One word of a value. It is not `certain` if Vulkan leaves it, or anything that it came from, to
 * the driver: a denormal, a NaN, a shift that is too long, a variable that was never written. */
typedef struct {
    uint32_t bits;
    cell_type type;
    bool certain;
} cell;

typedef struct {
    cell *cells;
    uint32_t count;
} cell_span;

typedef struct {
    const spirv_index *index;
    cell_span *of; /* by id; a local variable's holds what is stored in it */
    cell *storage;
    uint32_t longest;
} value_table;

/* Constants have their values at once. Close the table whether or not this succeeds. */
bool values_open(value_table *table, const spirv_index *index, failure *why);
void values_close(value_table *table);

/* Fills as many cells as the result has. False if the host knows no rule for the instruction. */
bool values_recompute(const value_table *table, const uint32_t *instruction, cell *result);

/* Zero, or a normal float; and any integer. */
bool cell_is_definite(cell value);
/* Whether a sound driver cannot have given `actual`. A float's zero may have either sign. */
bool cell_contradicts(cell expected, uint32_t actual);

/* "1.5 (0x3fc00000)", "true", or several such in braces. */
void cells_describe(text *words, cell_span value);

const char *instruction_name(const uint32_t *instruction); /* NULL if it is never checked */

#endif
