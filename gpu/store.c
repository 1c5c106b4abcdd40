/* Copies of lanes that stay on the device. */
#include "gpu/backend.h"

#include <stdlib.h>

struct lane_store {
    buffer lanes[MAX_LANES];
};

lane_store *gpu_create_store(backend *base, lane_set kept, failure *why) {
    const gpu_backend *self = (gpu_backend *)base;
    lane_store *made = allocate(1, sizeof *made, why);
    for (size_t i = 0; made && i < self->plan->lane_count; i++)
        if (lane_set_has(&kept, i) &&
            !buffer_create(self->device, &made->lanes[i], lane_bytes(&self->plan->lanes[i]), false,
                           "store", why)) {
            gpu_destroy_store(base, made);
            return NULL;
        }
    return made;
}

/* An empty deferred job opens the recording, and ends in a barrier; the next begins with one. */
bool gpu_copy_store(backend *base, lane_store *store, const lane_range *ranges, size_t count,
                    bool restores, failure *why) {
    gpu_backend *self = (gpu_backend *)base;
    if (!gpu_execute(base, &(job){.deferred = true}, why))
        return false;
    for (const lane_range *next = ranges; next < ranges + count; next++) {
        VkBuffer own = self->lanes[next->lane].handle, kept = store->lanes[next->lane].handle;
        self->device->vk.vkCmdCopyBuffer(
            self->commands, restores ? kept : own, restores ? own : kept, 1,
            &(VkBufferCopy){next->begin, next->begin, next->end - next->begin});
    }
    self->deferred_tasks += count;
    return true;
}

void gpu_destroy_store(backend *base, lane_store *store) {
    const gpu_backend *self = (gpu_backend *)base;
    failure ignored; /* recorded copies must not outlive their buffers */
    if (self->recording)
        gpu_execute(base, &(job){0}, &ignored);
    for (size_t i = 0; i < self->plan->lane_count; i++)
        buffer_release(self->device, &store->lanes[i]);
    free(store);
}
