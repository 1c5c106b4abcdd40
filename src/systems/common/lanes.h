/* Adding lanes by the table, and reading single values of them. */
#ifndef SYSTEMS_COMMON_LANES_H
#define SYSTEMS_COMMON_LANES_H

#include "core/plan.h"

typedef struct {
    const char *name;
    lane_kind kind;
    lane_type type;
    uint32_t count, planes;
} lane_row;

/* A lane cannot be empty, so a row whose count is 0 gets one word. */
static inline void add_lane_rows(plan *target, const lane_row *rows, size_t count) {
    for (const lane_row *row = rows; row < rows + count; row++)
        plan_add_lane(target, row->name, row->kind, row->type, row->count ? row->count : 1,
                      row->planes);
}

static inline float float_at(const plan *state, const char *name, uint32_t plane, size_t element) {
    return ((const float *)plan_values(state, name, plane))[element];
}

static inline uint32_t word_at(const plan *state, const char *name, size_t element) {
    return ((const uint32_t *)plan_values(state, name, 0))[element];
}

#endif
