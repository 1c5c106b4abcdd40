#include "api/call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *brs_version(void) {
    return BRISANCE_VERSION;
}

void brs_free(void *memory) {
    free(memory);
}

api_call call_begin(void) {
    api_call call = {.why = {FAILURE_MEMORY, "out of memory"}, .outer = heap_enter(NULL)};
    os_default_modes(&call.callers);
    return call;
}

bool call_end(api_call *call, bool good, brs_error *error) {
    static const brs_status statuses[] = {
        [FAILURE_NONE] = BRS_ERROR_INTERNAL,       [FAILURE_INPUT] = BRS_ERROR_INPUT,
        [FAILURE_FILE] = BRS_ERROR_FILE,           [FAILURE_MEMORY] = BRS_ERROR_MEMORY,
        [FAILURE_NO_DEVICE] = BRS_ERROR_NO_DEVICE, [FAILURE_UNSUPPORTED] = BRS_ERROR_UNSUPPORTED,
        [FAILURE_DEVICE] = BRS_ERROR_DEVICE,       [FAILURE_DEVICE_LOST] = BRS_ERROR_DEVICE,
        [FAILURE_VALIDATION] = BRS_ERROR_DEVICE,   [FAILURE_FAULT] = BRS_ERROR_FAULT,
        [FAILURE_INTERNAL] = BRS_ERROR_INTERNAL};
    if (!good && error) {
        error->status = statuses[call->why.code];
        snprintf(error->message, sizeof error->message, "%s", call->why.message);
    }
    heap_enter(call->outer);
    os_restore_modes(&call->callers);
    return good;
}

bool api_fetch(brs_world *self, lane_set wanted, failure *why) {
    job work = {0};
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(wanted.bits); i++) {
        work.download.bits[i] = wanted.bits[i] & ~self->current.bits[i] & ~self->host_lanes.bits[i];
        any |= work.download.bits[i] != 0;
    }
    if (any && !world_execute(self->running, work, why))
        return false;
    self->current = lane_set_union(self->current, wanted);
    return true;
}

bool api_fetch_state(brs_world *self, failure *why) {
    return api_fetch(self, plan_select(&self->running->plan, LANE_STATE), why);
}

bool api_find_system(const brs_world *self, const char *name, api_system *found, failure *why) {
    size_t part = 0;
    if (!scene_find_part(self->scene, name, &part, why))
        return false;
    const world *own = world_part(self->running, part);
    *found = (api_system){part, own->scene->system, own->scene->setup, &own->plan};
    return true;
}

bool api_fetch_named(brs_world *self, const api_system *system, const char *const *names,
                     failure *why) {
    lane_set own = {0};
    for (; names && *names; names++) {
        const lane *found = plan_find_lane(system->state, *names);
        if (found && found->kind != LANE_CONSTANT)
            lane_set_add(&own, (size_t)(found - system->state->lanes));
    }
    return api_fetch(
        self,
        self->scene->part_count ? plan_part_lanes(&self->running->plan, system->part, own) : own,
        why);
}

void *api_hand_out(void *memory, size_t size, failure *why) {
    void *copy = memory ? malloc(size) : NULL;
    if (copy)
        memcpy(copy, memory, size);
    else if (memory)
        failure_set(why, FAILURE_MEMORY, "out of memory: %zu bytes were needed", size);
    free(memory);
    return copy;
}
