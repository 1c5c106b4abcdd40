#include "core/plan.h"

#include "core/common_stages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

lane *plan_add_lane(plan *target, const char *name, lane_kind kind, lane_type type, uint32_t count,
                    uint32_t planes) {
    if (target->trouble.code)
        return NULL;
    if (target->lane_count == MAX_LANES || strlen(name) >= LANE_NAME_SIZE || !count || !planes ||
        plan_find_lane(target, name)) {
        failure_set(&target->trouble, FAILURE_INTERNAL, "lane %s cannot be declared", name);
        return NULL;
    }
    lane *added = &target->lanes[target->lane_count];
    *added = (lane){.kind = kind, .type = type, .count = count, .planes = planes};
    snprintf(added->name, sizeof added->name, "%s", name);
    if (!lane_allocate(added, target->lane_count, &target->trouble))
        return NULL;
    target->lane_count++;
    return added;
}

static const lane *lane_for_slot(const plan *source, const dispatch_request *request,
                                 const char *slot, const lane *usual) {
    for (size_t i = 0; i < PLAN_MAX_REBINDS && request->bind[i].slot; i++)
        if (strcmp(request->bind[i].slot, slot) == 0)
            return request->bind[i].lane;
    if (usual)
        return usual;

    char name[2 * LANE_NAME_SIZE];
    const char *stage_name = request->stage->name;
    snprintf(name, sizeof name, "%.*s.%s", (int)strcspn(stage_name, "."), stage_name, slot);
    const lane *found = plan_find_lane(source, name);
    if (found)
        return found;
    snprintf(name, sizeof name, "%s", slot);
    char *separator = strchr(name, '_');
    if (separator)
        *separator = '.';
    return plan_find_lane(source, name);
}

static bool slot_accepts(const stage_slot *slot, const lane *bound) {
    static const char *const scalar_types[LANE_STRUCT] = {"float", "int", "uint"};
    lane_type type = LANE_FLOAT;
    while (type < LANE_STRUCT && strcmp(slot->type, scalar_types[type]) != 0)
        type++;
    return bound->type == type && (slot->access == ACCESS_READ || bound->kind != LANE_CONSTANT);
}

/* A misspelt slot would leave the real one quietly bound to the lane of its own name. */
static bool binds_known_slots(const dispatch_request *request, failure *why) {
    const stage *declared = request->stage;
    for (size_t i = 0; i < PLAN_MAX_REBINDS && request->bind[i].slot; i++) {
        bool known = false;
        for (size_t slot = 0; slot < declared->slot_count; slot++)
            known |= strcmp(declared->slots[slot].name, request->bind[i].slot) == 0;
        if (!known)
            return FAIL(why, FAILURE_INTERNAL, "%s has no slot %s", declared->name,
                        request->bind[i].slot);
    }
    return true;
}

static void add_dispatch(plan *target, dispatch_request request, bool recurs,
                         const lane *const *usual) {
    if (target->trouble.code || !binds_known_slots(&request, &target->trouble))
        return;
    dispatch added = {.stage = request.stage, .count = request.count};
    if (recurs) {
        added.period = request.period ? request.period : 1;
        memcpy(added.arguments, request.arguments, request.stage->argument_bytes);
    }
    lane_set used = {0};
    for (size_t i = 0; i < request.stage->slot_count; i++) {
        const stage_slot *slot = &request.stage->slots[i];
        const lane *bound = lane_for_slot(target, &request, slot->name, usual ? usual[i] : NULL);
        /* Both sides treat slots as unaliased, so no lane may fill two. */
        if (!bound || !slot_accepts(slot, bound) ||
            lane_set_has(&used, (size_t)(bound - target->lanes))) {
            failure_set(&target->trouble, FAILURE_INTERNAL, "%s: no fitting lane for slot %s",
                        request.stage->name, slot->name);
            return;
        }
        added.lanes[i] = (uint16_t)(bound - target->lanes);
        lane_set_add(&used, added.lanes[i]);
    }
    dispatch *all = grow(target->dispatches, target->dispatch_count, sizeof *all, &target->trouble);
    if (!all)
        return;
    target->dispatches = all;
    all[target->dispatch_count++] = added;
}

void plan_add_dispatch(plan *target, dispatch_request request) {
    add_dispatch(target, request, true, NULL);
}

void plan_add_bound_dispatch(plan *target, dispatch_request request, const lane *const *lanes) {
    add_dispatch(target, request, true, lanes);
}

void plan_add_list_dispatch(plan *target, const char *counted_by, dispatch_request request) {
    add_dispatch(target, request, true, NULL);
    if (target->trouble.code)
        return;
    for (size_t i = 0; i < request.stage->slot_count; i++) {
        const stage_slot *slot = &request.stage->slots[i];
        if (strcmp(slot->name, counted_by) == 0 && strcmp(slot->type, "list_extent") == 0 &&
            slot->access == ACCESS_READ) {
            target->dispatches[target->dispatch_count - 1].extent_slot = (uint8_t)(i + 1);
            return;
        }
    }
    failure_set(&target->trouble, FAILURE_INTERNAL, "%s reads no extent %s", request.stage->name,
                counted_by);
}

void plan_add_template(plan *target, dispatch_request request) {
    add_dispatch(target, request, false, NULL);
}

void plan_rebind(plan *target, size_t first, const lane *old_lane, const lane *new_lane) {
    for (size_t i = first; i < target->dispatch_count; i++) {
        dispatch *call = &target->dispatches[i];
        for (size_t slot = 0; slot < call->stage->slot_count; slot++)
            if (&target->lanes[call->lanes[slot]] == old_lane)
                call->lanes[slot] = (uint16_t)(new_lane - target->lanes);
    }
}

void plan_add_clear(plan *target, const lane *cleared, uint32_t period) {
    if (target->trouble.code)
        return;
    plan_add_dispatch(target,
                      (dispatch_request){common_fill_stage(),
                                         (uint32_t)(lane_bytes(cleared) / sizeof(int32_t)), period,
                                         &(fill_params){0}, .bind = {{"target", cleared}}});
}

uint32_t plan_add_fault(plan *target, const char *lane_name, const char *cause) {
    if (target->trouble.code)
        return 0;
    if (target->fault_count == PLAN_MAX_FAULTS) {
        failure_set(&target->trouble, FAILURE_INTERNAL, "too many kinds of fault");
        return 0;
    }
    if (target->fault_count == 0)
        plan_add_lane(target, "faults", LANE_STATE, LANE_UINT, PLAN_MAX_FAULTS, 1);
    target->faults[target->fault_count] = (fault_kind){.lane = lane_name, .cause = cause};
    return target->fault_count++;
}

uint32_t plan_add_clamp(plan *target, const char *lane_name, uint32_t event_kind, float limit) {
    const uint32_t word = plan_add_fault(target, lane_name, NULL);
    if (!target->trouble.code)
        target->faults[word] = (fault_kind){lane_name, .event = event_kind, .limit = limit};
    return word;
}

uint32_t plan_add_refusal(plan *target, const char *cause) {
    if (target->trouble.code)
        return 0;
    if (target->refusal_count == PLAN_MAX_REFUSALS) {
        failure_set(&target->trouble, FAILURE_INTERNAL, "too many kinds of refusal");
        return 0;
    }
    if (target->refusal_count == 0)
        plan_add_lane(target, "refusal", LANE_TRANSIENT, LANE_UINT, 1, 1);
    target->refusals[target->refusal_count] = cause;
    return ++target->refusal_count;
}

bool plan_check(const plan *source, failure *why) {
    if (source->trouble.code)
        *why = source->trouble;
    return !source->trouble.code;
}

void plan_release(plan *target) {
    for (size_t i = 0; i < target->lane_count; i++)
        lane_release(&target->lanes[i]);
    free(target->dispatches);
    memset(target, 0, sizeof *target);
}

const lane *plan_find_lane(const plan *source, const char *name) {
    for (size_t i = 0; i < source->lane_count; i++)
        if (strcmp(source->lanes[i].name, name) == 0)
            return &source->lanes[i];
    return NULL;
}

void *plan_values(const plan *source, const char *name, uint32_t plane) {
    return lane_plane(plan_find_lane(source, name), plane);
}

lane_set plan_select(const plan *source, unsigned kinds) {
    lane_set chosen = {0};
    for (size_t i = 0; i < source->lane_count; i++)
        if (source->lanes[i].kind & kinds)
            lane_set_add(&chosen, i);
    return chosen;
}

const lane *plan_extent_lane(const plan *source, const dispatch *call) {
    return call->extent_slot ? &source->lanes[call->lanes[call->extent_slot - 1]] : NULL;
}

uint32_t plan_live_count(const plan *source, task work) {
    const lane *counter = plan_extent_lane(source, &source->dispatches[work.dispatch]);
    const uint32_t live = counter ? ((const list_extent *)counter->data)->count : work.count;
    return live < work.count ? live : work.count;
}

task plan_task(const plan *source, size_t index, uint32_t substep) {
    const dispatch *call = &source->dispatches[index];
    return (task){(uint32_t)index, substep, call->count, call->arguments};
}

lane_set plan_touched(const plan *source, const task *tasks, size_t count, bool written_only) {
    lane_set touched = {0};
    for (size_t i = 0; i < count; i++) {
        const dispatch *call = &source->dispatches[tasks[i].dispatch];
        for (size_t slot = 0; slot < call->stage->slot_count; slot++)
            if (!written_only || call->stage->slots[slot].access != ACCESS_READ)
                lane_set_add(&touched, call->lanes[slot]);
    }
    return touched;
}

void plan_copy_lanes(const plan *target, const plan *source, lane_set chosen) {
    for (size_t i = 0; i < source->lane_count; i++)
        if (lane_set_has(&chosen, i))
            memcpy(target->lanes[i].data, source->lanes[i].data, lane_bytes(&source->lanes[i]));
}
