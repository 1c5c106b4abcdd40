/* Sizes the dispatches that look at every body or shape: to nothing while the world is at rest. */
#include "ref/bodies/algebra.h"
#include "ref/common/list.h"
#include "systems/bodies/collision_layout.h"

REF_STAGE(bodies, gate, 1) {
    (void)work;
    const bool busy = lane->activity[BODIES_BUSY] != 0;
    lane->body_extent[0] = extent_of(busy ? (uint)args->bodies : 0u);
    lane->shape_extent[0] = extent_of(busy ? (uint)args->shapes : 0u);
    lane->worker_extent[0] = extent_of(busy ? (uint)args->workers : 0u);
    lane->activity[BODIES_BUSY] = 0;
    lane->activity[BODIES_ANY_MOVED] = 0;
    lane->activity[BODIES_STATIC_MOVED] = 0;
}
