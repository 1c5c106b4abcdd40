/* Lists: lanes whose first elements are live. A lane of one `list_extent` says how many. */
#ifndef CORE_LIST_H
#define CORE_LIST_H

#include "core/common_stages.h"
#include "core/plan.h"

/* Adds a lane of one extent. */
const lane *plan_add_extent(plan *target, const char *name, lane_kind kind, uint32_t count);

/* Makes a new list from an old one, in its order. Each live element asks for some places: none to
 * be dropped, one to be kept, or more. They must add up to less than 2^32. */
typedef struct {
    const lane *live;    /* the extent of the old list */
    const lane *wanted;  /* a uint for each element that it has room for */
    const lane *made;    /* gets the extent of the new list */
    const lane *origins; /* gets a `list_origin` for each element of it, as far as it has room */
    uint32_t fault;      /* a fault or a clamp: reported if that is not far enough */
    uint32_t period;
} compaction;

void plan_add_compaction(plan *target, compaction request);

#endif
