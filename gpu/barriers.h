/* The barrier planner. It works from the stages' declarations alone and calls no Vulkan, so that it
 * can be tested by itself: software drivers give right answers with no barriers at all. */
#ifndef GPU_BARRIERS_H
#define GPU_BARRIERS_H

#include "core/plan.h"

/* What the dispatches since the last barrier have done. Start from {0}. */
typedef struct {
    lane_set read, written;
} hazards;

/* Notes the next dispatch, and says whether a barrier must come before it. */
static inline bool needs_barrier(hazards *since, const dispatch *call) {
    bool needed = false;
    for (size_t slot = 0; slot < call->stage->slot_count; slot++) {
        const bool writes = call->stage->slots[slot].access != ACCESS_READ;
        needed |= lane_set_has(&since->written, call->lanes[slot]) ||
                  (writes && lane_set_has(&since->read, call->lanes[slot]));
    }
    if (needed)
        *since = (hazards){0};
    for (size_t slot = 0; slot < call->stage->slot_count; slot++)
        lane_set_add(call->stage->slots[slot].access == ACCESS_READ ? &since->read
                                                                    : &since->written,
                     call->lanes[slot]);
    return needed;
}

#endif
