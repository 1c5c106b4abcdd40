/* Joint plans: several systems' plans as one, on one clock. */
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

bool joint_lane_name(const char *system, const char *own_name, char name[LANE_NAME_SIZE]) {
    const size_t length = strlen(system);
    const bool prefixed = strncmp(own_name, system, length) == 0 && own_name[length] == '.';
    return snprintf(name, LANE_NAME_SIZE, "%s%s%s", prefixed ? "" : system, prefixed ? "" : ".",
                    own_name) < LANE_NAME_SIZE;
}

static void borrow_lanes(plan *joint, const plan *own, const char *system) {
    for (size_t i = 0; !joint->trouble.code && i < own->lane_count; i++) {
        lane borrowed = own->lanes[i];
        borrowed.allocation = NULL;
        if (joint->lane_count < MAX_LANES &&
            joint_lane_name(system, own->lanes[i].name, borrowed.name))
            joint->lanes[joint->lane_count++] = borrowed;
        else
            failure_set(&joint->trouble, FAILURE_INTERNAL, "lane %s cannot be joined",
                        own->lanes[i].name);
    }
}

static void copy_dispatches(plan *joint, size_t part, size_t begin, size_t end) {
    const plan_part *from = &joint->parts[part];
    for (size_t i = begin; i < end; i++) {
        dispatch call = from->own->dispatches[i];
        call.part = (uint32_t)part;
        call.standing += from->first_dispatch;
        for (size_t slot = 0; slot < call.stage->slot_count; slot++)
            call.lanes[slot] = (uint8_t)(call.lanes[slot] + from->first_lane);
        plan_append(joint, &call);
    }
}

void plan_join(plan *joint, plan *own, const char *system, int64_t substep) {
    const size_t part = joint->part_count++;
    joint->parts[part] =
        (plan_part){own, substep, (uint32_t)joint->lane_count, (uint32_t)joint->standing_count};
    if (part == 0 || substep < joint->substep)
        joint->substep = substep;
    borrow_lanes(joint, own, system);
    copy_dispatches(joint, part, 0, own->standing_count);
    joint->standing_count = joint->dispatch_count;
}

lane_set plan_part_lanes(const plan *joint, size_t part, lane_set own) {
    lane_set chosen = {0};
    for (size_t i = 0; i < joint->parts[part].own->lane_count; i++)
        if (lane_set_has(&own, i))
            lane_set_add(&chosen, joint->parts[part].first_lane + i);
    return chosen;
}

void plan_take_orders(plan *joint) {
    for (size_t part = 0; !joint->trouble.code && part < joint->part_count; part++) {
        plan *own = joint->parts[part].own;
        copy_dispatches(joint, part, own->standing_count, own->dispatch_count);
        own->dispatch_count = own->standing_count;
        joint->edited = lane_set_union(joint->edited, plan_part_lanes(joint, part, own->edited));
        own->edited = (lane_set){0};
    }
}
