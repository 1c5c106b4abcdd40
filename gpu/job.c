/* Runs a job: uploads, dispatches, downloads. It is one submit unless its transfers outgrow the
 * staging. A deferred job is only recorded, and goes with the next. */
#include "gpu/backend.h"

#include <stdlib.h>

static bool record(gpu_backend *self, const job *work, failure *why) {
    if (!submission_open(self, upload_bytes(self->plan, work), readback_bytes(self->plan, work),
                         why) ||
        !record_uploads(self, work, why))
        return false;
    if (!work->task_count)
        return true;
    submission_order(self);
    self->lacks_barrier = true;
    self->open->recorded += work->task_count;
    self->base.counters.dispatches += work->task_count;
    return (work->times ? record_timed_tasks : record_tasks)(self, work, why);
}

static bool run(gpu_backend *self, const job *work, failure *why) {
    return record(self, work, why) && record_downloads(self, work, NULL, why) &&
           submission_send(self, why) && submissions_finish(self, UINT64_MAX, NULL, why) &&
           (!work->times || !work->task_count || read_times(self, work, why)) &&
           vulkan_validated(self->device->instance, why);
}

static bool detach(gpu_backend *self, const job *work, failure *why) {
    if (self->detached_count == MOST_DETACHED_JOBS)
        return FAIL(why, FAILURE_INTERNAL, "%d jobs are already detached", MOST_DETACHED_JOBS);
    detached_job *added =
        &self->detached[(self->first_detached + self->detached_count) % MOST_DETACHED_JOBS];
    const size_t bytes = (size_t)download_bytes(self->plan, &work->download);
    if (bytes > added->room) {
        char *larger = allocate(bytes, 1, why);
        if (!larger)
            return false;
        free(added->bytes);
        *added = (detached_job){.bytes = larger, .room = bytes};
    }
    if (!record(self, work, why) || !record_downloads(self, work, added->bytes, why) ||
        !submission_send(self, why))
        return false;
    added->serial = self->last_serial;
    added->lanes = work->download;
    self->detached_count++;
    return true;
}

bool gpu_execute(backend *base, const job *work, failure *why) {
    gpu_backend *self = (gpu_backend *)base;
    if ((work->deferred ? record : work->detached ? detach : run)(self, work, why))
        return true;
    failure ignored; /* no piece of a failed download may arrive later, over newer values */
    submissions_finish(self, UINT64_MAX, NULL, &ignored);
    return false;
}

bool gpu_collect(backend *base, bool wait, bool *collected, failure *why) {
    gpu_backend *self = (gpu_backend *)base;
    if (!self->detached_count)
        return FAIL(why, FAILURE_INTERNAL, "no job is detached");
    const detached_job *oldest = &self->detached[self->first_detached];
    *collected = true;
    if (!submissions_finish(self, oldest->serial, wait ? NULL : collected, why))
        return false;
    if (!*collected)
        return true;
    for (size_t i = 0, at = 0; i < self->plan->lane_count; i++)
        if (lane_set_has(&oldest->lanes, i)) {
            const lane *host = &self->plan->lanes[i];
            memcpy(host->data, oldest->bytes + at, lane_bytes(host));
            at += lane_bytes(host);
        }
    self->first_detached = (self->first_detached + 1) % MOST_DETACHED_JOBS;
    self->detached_count--;
    return vulkan_validated(self->device->instance, why);
}
