/* Copies between the host's lanes and the device's. One that outgrows a staging buffer goes on in
 * the next submission, so that the host fills or empties one buffer while the device does another.
 */
#include "gpu/backend.h"

enum { STAGING_ALIGNMENT = 64 }; /* a cache line; every staging buffer's size is a multiple */

static VkDeviceSize aligned(VkDeviceSize bytes) {
    return (bytes + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
}

static VkDeviceSize smaller(VkDeviceSize a, VkDeviceSize b) {
    return a < b ? a : b;
}

VkDeviceSize download_bytes(const plan *source, const lane_set *chosen) {
    VkDeviceSize size = 0;
    for (size_t i = 0; i < source->lane_count; i++)
        size += lane_set_has(chosen, i) ? aligned(lane_bytes(&source->lanes[i])) : 0;
    return size;
}

VkDeviceSize upload_bytes(const plan *source, const job *work) {
    VkDeviceSize size = download_bytes(source, &work->upload);
    for (size_t i = 0; i < work->edit_count; i++)
        size += lane_set_has(&work->upload, work->edits[i].lane)
                    ? 0
                    : aligned(work->edits[i].end - work->edits[i].begin);
    return size;
}

static void record_copy(gpu_backend *self, VkBuffer from, VkBuffer to, VkBufferCopy region) {
    self->device->vk.vkCmdCopyBuffer(self->open->commands, from, to, 1, &region);
    self->open->recorded++;
    self->lacks_barrier = true;
}

/* `*left` counts down the staging that the job's uploads still need. */
static bool upload(gpu_backend *self, lane_range changed, VkDeviceSize *left, failure *why) {
    const char *host = self->plan->lanes[changed.lane].data;
    for (VkDeviceSize at = changed.begin, size = 0; at < changed.end; at += size) {
        if (self->open->staged == self->open->staging.size && !submission_open(self, *left, 0, why))
            return false;
        submission *open = self->open;
        size = smaller(changed.end - at, open->staging.size - open->staged);
        memcpy(open->staging.mapped + open->staged, host + at, size);
        record_copy(self, open->staging.handle, self->lanes.handles[changed.lane],
                    (VkBufferCopy){open->staged, at, size});
        open->staged += aligned(size);
        *left -= aligned(size);
        self->base.counters.uploaded_bytes += size;
    }
    return true;
}

bool record_uploads(gpu_backend *self, const job *work, failure *why) {
    VkDeviceSize left = upload_bytes(self->plan, work);
    if (left)
        submission_order(self);
    bool good = true;
    for (size_t i = 0; good && left && i < self->plan->lane_count; i++)
        if (lane_set_has(&work->upload, i))
            good = upload(self, (lane_range){i, 0, lane_bytes(&self->plan->lanes[i])}, &left, why);
    for (size_t i = 0; good && i < work->edit_count; i++)
        if (!lane_set_has(&work->upload, work->edits[i].lane))
            good = upload(self, work->edits[i], &left, why);
    return good;
}

typedef struct {
    VkDeviceSize left; /* the staging that the job's downloads still need */
    VkDeviceSize used; /* of the open submission's, from its start: its uploads are over by then */
} download_progress;

/* `to` stands for the start of the lane. */
static bool download(gpu_backend *self, lane_range wanted, void *to, download_progress *progress,
                     failure *why) {
    const size_t index = wanted.lane;
    const VkDeviceSize end = wanted.end;
    for (VkDeviceSize at = wanted.begin, size = 0; at < end; at += size) {
        if (progress->used == self->open->staging.size ||
            self->open->readback_count == COUNT_OF(self->open->readbacks)) {
            if (!submission_send(self, why) || !submission_open(self, 0, progress->left, why))
                return false;
            progress->used = 0;
        }
        submission *open = self->open;
        size = smaller(end - at, open->staging.size - progress->used);
        record_copy(self, self->lanes.handles[index], open->staging.handle,
                    (VkBufferCopy){at, progress->used, size});
        open->readbacks[open->readback_count++] = (readback){(char *)to + at, progress->used, size};
        progress->used += aligned(size);
        progress->left -= aligned(size);
    }
    return true;
}

VkDeviceSize readback_bytes(const plan *source, const job *work) {
    VkDeviceSize size = download_bytes(source, &work->download);
    for (size_t i = 0; i < work->read_count; i++)
        size += aligned(work->reads[i].end - work->reads[i].begin);
    return size;
}

bool record_downloads(gpu_backend *self, const job *work, char *packed, failure *why) {
    const lane *lanes = self->plan->lanes;
    download_progress progress = {.left = readback_bytes(self->plan, work)};
    if (progress.left)
        submission_order(self);
    for (size_t i = 0; i < self->plan->lane_count; i++) {
        if (!lane_set_has(&work->download, i))
            continue;
        if (!download(self, (lane_range){i, 0, lane_bytes(&lanes[i])},
                      packed ? packed : lanes[i].data, &progress, why))
            return false;
        if (packed)
            packed += lane_bytes(&lanes[i]);
    }
    for (size_t i = 0; i < work->read_count; i++)
        if (!download(self, work->reads[i], lanes[work->reads[i].lane].data, &progress, why))
            return false;
    return true;
}
