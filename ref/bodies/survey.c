/* Sizes the broad phase's dispatches by what has moved. The grid is rebuilt once it may hold one
 * stale entry for every two shapes, so each move pays a constant share of that. */
#include "ref/bodies/algebra.h"
#include "ref/common/list.h"
#include "systems/bodies/collision_layout.h"

REF_STAGE(bodies, survey, 1) {
    (void)work;
    const bool rebuilds = 2 * lane->activity[BODIES_ENTRIES] > args->shapes;
    const int nodes =
        lane->activity[BODIES_STATIC_MOVED] != 0 ? BODIES_TREE_NODES(args->shapes, 1) : 0;
    lane->search_extent[0] =
        extent_of(lane->activity[BODIES_ANY_MOVED] != 0 ? (uint)args->shapes : 0u);
    lane->grid_extent[0] = extent_of(rebuilds ? BODIES_GRID_WORDS(args->grid_mask) : 0u);
    lane->tree_extent[0] = extent_of((uint)nodes);
    lane->activity[BODIES_REBUILDING] = rebuilds ? 1 : 0;
    if (rebuilds)
        lane->activity[BODIES_ENTRIES] = 0;
}
