#include "api/call.h"

#include <stdio.h>
#include <stdlib.h>

const char *brs_version(void) {
    return BRISANCE_VERSION;
}

void brs_free(void *memory) {
    free(memory);
}

api_call call_begin(void) {
    api_call call = {.why = {FAILURE_MEMORY, "out of memory"}};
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
    os_restore_modes(&call->callers);
    return good;
}

bool api_fetch(brs_world *self, lane_set wanted, failure *why) {
    job work = {0};
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(wanted.bits); i++) {
        work.download.bits[i] = wanted.bits[i] & ~self->current.bits[i];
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
