/* Copies of lanes that stay on the device. */
#include "gpu/backend.h"

#include <stdlib.h>

enum { MOST_REGIONS = 64 }; /* in one copy command */

struct lane_store {
    lane_buffers lanes;
};

lane_store *gpu_create_store(backend *base, lane_set kept, failure *why) {
    const gpu_backend *self = (gpu_backend *)base;
    lane_store *made = allocate(1, sizeof *made, why);
    if (!made || lane_buffers_create(self->device, &made->lanes, self->plan, kept, why))
        return made;
    lane_buffers_release(self->device, &made->lanes);
    free(made);
    return NULL;
}

bool gpu_copy_store(backend *base, lane_store *store, const lane_range *ranges, size_t count,
                    bool restores, failure *why) {
    gpu_backend *self = (gpu_backend *)base;
    if (!submission_open(self, 0, 0, why))
        return false;
    submission_order(self);
    for (size_t done = 0; done < count;) {
        const size_t index = ranges[done].lane;
        VkBufferCopy regions[MOST_REGIONS];
        uint32_t used = 0;
        for (; done < count && ranges[done].lane == index && used < MOST_REGIONS; done++)
            regions[used++] = (VkBufferCopy){ranges[done].begin, ranges[done].begin,
                                             ranges[done].end - ranges[done].begin};
        VkBuffer own = self->lanes.handles[index], kept = store->lanes.handles[index];
        self->device->vk.vkCmdCopyBuffer(self->open->commands, restores ? kept : own,
                                         restores ? own : kept, used, regions);
    }
    self->open->recorded += count;
    self->lacks_barrier = true;
    return true;
}

void gpu_destroy_store(backend *base, lane_store *store) {
    gpu_backend *self = (gpu_backend *)base;
    failure ignored; /* recorded copies must not outlive their buffers; the next job tells of it */
    if (self->open && !self->broken.code)
        submission_send(self, &ignored);
    if (submissions_finish(self, UINT64_MAX, NULL, &ignored) || submissions_drain(self))
        lane_buffers_release(self->device, &store->lanes);
    free(store);
}
