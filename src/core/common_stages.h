/* Stages that any system may use. C and GLSL both include this file. */
#ifndef CORE_COMMON_STAGES_H
#define CORE_COMMON_STAGES_H

#include "core/layout.h"
#ifdef __STDC_VERSION__
#include "core/stage.h"
#endif

STRUCT(fill_params) {
    int value;
};

#define COMMON_FILL(SLOT) SLOT(0, WRITE, int, target)
DECLARE_STAGE(common, fill, fill_params, COMMON_FILL)

STRUCT(copy_params) {
    int first; /* the element of the source that goes to element 0 */
};

#define COMMON_COPY(SLOT)      \
    SLOT(0, READ, int, source) \
    SLOT(1, WRITE, int, target)
DECLARE_STAGE(common, copy, copy_params, COMMON_COPY)

#ifdef __STDC_VERSION__
static inline list_extent extent_of(uint32_t count) {
    const uint32_t groups = (count + GROUP_SIZE - 1) / GROUP_SIZE;
    return (list_extent){groups < GROUPS_PER_ROW ? groups : GROUPS_PER_ROW,
                         (groups + GROUPS_PER_ROW - 1) / GROUPS_PER_ROW, 1, count};
}
#endif

/* The three steps of a compaction: see core/list.h. */

STRUCT(compact_params) {
    uint capacity; /* of the new list */
    uint fault;    /* reported if that is too little */
};

/* Where an element of a new list comes from. */
STRUCT(list_origin) {
    uint element;
    uint rank; /* among the places that the element asked for */
};

#define COMMON_TALLY(SLOT)           \
    SLOT(0, READ, list_extent, live) \
    SLOT(1, READ, uint, wanted)      \
    SLOT(2, WRITE, uint, starts)
DECLARE_STAGE(common, tally, compact_params, COMMON_TALLY)

#define COMMON_SCAN(SLOT)             \
    SLOT(0, READ, list_extent, live)  \
    SLOT(1, UPDATE, uint, starts)     \
    SLOT(2, WRITE, list_extent, made) \
    SLOT(3, ATOMIC, uint, faults)
DECLARE_STAGE(common, scan, compact_params, COMMON_SCAN)

#define COMMON_COMPACT(SLOT)         \
    SLOT(0, READ, list_extent, live) \
    SLOT(1, READ, uint, wanted)      \
    SLOT(2, READ, uint, starts)      \
    SLOT(3, WRITE, list_origin, origins)
DECLARE_STAGE(common, compact, compact_params, COMMON_COMPACT)

#endif
