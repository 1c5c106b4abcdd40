/* Two finished runs side by side: each measurement and event, with its difference and its bound. */
#ifndef CONFORMANCE_ROWS_H
#define CONFORMANCE_ROWS_H

#include "engine/world.h"

/* An array of {table, label, unit, reference, device, difference, bound, within}. A value is null
 * where one run has nothing to show: a missing or an extra event. */
json_t *rows_compare(const world *expected, const world *actual);

bool row_is_within(const json_t *row);
bool row_needed_rerun(const json_t *row);
size_t rows_beyond(const json_t *rows);
void rows_describe(text *words, const json_t *rows);

/* A row's figures as a reader sees them. */
typedef struct {
    char reference[32], device[32], difference[32], bound[48];
} row_cells;
row_cells row_format(const json_t *row);

#endif
