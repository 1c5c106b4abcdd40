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

api_call call_begin_in_modes(bool default_modes) {
    api_call call = {.why = {FAILURE_MEMORY, "out of memory"},
                     .has_changed_modes = default_modes,
                     .outer = heap_enter(NULL)};
    if (default_modes)
        os_default_modes(&call.callers);
    return call;
}

api_call call_begin(void) {
    return call_begin_in_modes(true);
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
    if (call->has_changed_modes)
        os_restore_modes(&call->callers);
    return good;
}

static lane_set without(lane_set all, lane_set some) {
    for (size_t i = 0; i < COUNT_OF(all.bits); i++)
        all.bits[i] &= ~some.bits[i];
    return all;
}

bool api_fetch(brs_world *self, lane_set wanted, failure *why) {
    wanted = without(wanted, self->host_lanes);
    return !self->device.device || lane_set_is_empty(&wanted) ||
           (api_track(self, why) && tracker_fetch(self->changes, wanted, why));
}

bool api_fetch_state(brs_world *self, failure *why) {
    const lane_set state = plan_select(&self->running->plan, LANE_STATE);
    return world_execute(self->running, (job){.download = without(state, self->host_lanes)}, why);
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
