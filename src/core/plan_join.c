/* Several systems' plans as one, on one clock. */
#include "core/plan.h"

#include <stdio.h>
#include <string.h>

uint32_t clock_substeps(uint32_t substeps, int64_t substep, int64_t other_substep) {
    return (uint32_t)((substeps * substep + substep / 2) / other_substep);
}

uint32_t plan_part_substeps(const plan *source, size_t part, uint32_t substeps) {
    return source->part_count
               ? clock_substeps(substeps, source->substep, source->parts[part].substep)
               : substeps;
}

bool world_lane_name(const char *system, const char *own_name, char name[LANE_NAME_SIZE]) {
    const size_t length = strlen(system);
    const bool prefixed = strncmp(own_name, system, length) == 0 && own_name[length] == '.';
    return snprintf(name, LANE_NAME_SIZE, "%s%s%s", prefixed ? "" : system, prefixed ? "" : ".",
                    own_name) < LANE_NAME_SIZE;
}

static void borrow_lanes(plan *whole, const plan *own, const char *system) {
    for (size_t i = 0; !whole->trouble.code && i < own->lane_count; i++) {
        lane borrowed = own->lanes[i];
        borrowed.allocation = NULL;
        if (whole->lane_count < MAX_LANES &&
            world_lane_name(system, own->lanes[i].name, borrowed.name))
            whole->lanes[whole->lane_count++] = borrowed;
        else
            failure_set(&whole->trouble, FAILURE_INTERNAL, "lane %s cannot be joined",
                        own->lanes[i].name);
    }
}

static void copy_dispatches(plan *whole, size_t part) {
    const plan_part *from = &whole->parts[part];
    for (size_t i = 0; !whole->trouble.code && i < from->own->dispatch_count; i++) {
        dispatch call = from->own->dispatches[i];
        call.part = (uint32_t)part;
        for (size_t slot = 0; slot < call.stage->slot_count; slot++)
            call.lanes[slot] = (uint16_t)(call.lanes[slot] + from->first_lane);
        dispatch *all =
            grow(whole->dispatches, whole->dispatch_count, sizeof *all, &whole->trouble);
        if (!all)
            return;
        whole->dispatches = all;
        all[whole->dispatch_count++] = call;
    }
}

void plan_join(plan *whole, const plan *own, const char *system, int64_t substep) {
    const size_t part = whole->part_count++;
    whole->parts[part] =
        (plan_part){own, substep, (uint32_t)whole->lane_count, (uint32_t)whole->dispatch_count};
    if (part == 0 || substep < whole->substep)
        whole->substep = substep;
    borrow_lanes(whole, own, system);
    copy_dispatches(whole, part);
}

lane_set plan_part_lanes(const plan *whole, size_t part, lane_set own) {
    lane_set chosen = {0};
    for (size_t i = 0; i < whole->parts[part].own->lane_count; i++)
        if (lane_set_has(&own, i))
            lane_set_add(&chosen, whole->parts[part].first_lane + i);
    return chosen;
}
