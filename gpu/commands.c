/* Runs a job as one submit: uploads, dispatches with the barriers that they need, downloads.
 * A deferred job is only recorded, and goes with the next. */
#include "gpu/backend.h"
#include "gpu/barriers.h"
#include "gpu/timestamps.h"

#include <stdlib.h>

enum { STAGING_ALIGNMENT = 256, MOST_DEFERRED_TASKS = 4096 };
enum { EDIT_HEADROOM = 32 << 10 }; /* bytes of staging, so that edits fit behind a whole upload */

#define DEVICE_STAGES (VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT)
#define DEVICE_WRITES (VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT)
#define DEVICE_ACCESSES (DEVICE_WRITES | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT)

static VkDeviceSize staged_bytes(const lane *source) {
    return (lane_bytes(source) + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
}

static VkDeviceSize staging_for(const plan *source, const lane_set *chosen) {
    VkDeviceSize size = 0;
    for (size_t i = 0; i < source->lane_count; i++)
        size += lane_set_has(chosen, i) ? staged_bytes(&source->lanes[i]) : 0;
    return size;
}

static VkDeviceSize upload_bytes(const plan *source, const job *work) {
    VkDeviceSize size = staging_for(source, &work->upload);
    for (size_t i = 0; i < work->edit_count; i++)
        size += work->edits[i].end - work->edits[i].begin;
    return size;
}

static void record_upload(gpu_backend *self, lane_range changed) {
    const size_t size = changed.end - changed.begin;
    memcpy(self->staging.mapped + self->staged,
           (const char *)self->plan->lanes[changed.lane].data + changed.begin, size);
    self->device->vk.vkCmdCopyBuffer(self->commands, self->staging.handle,
                                     self->lanes[changed.lane].handle, 1,
                                     &(VkBufferCopy){self->staged, changed.begin, size});
    self->staged += size;
    self->base.counters.uploaded_bytes += size;
}

/* Downloads lie end to end in the staging. This records their copies, or takes what has arrived. */
static void download(const gpu_backend *self, const lane_set *chosen, bool arrived) {
    VkDeviceSize offset = 0;
    for (size_t i = 0; i < self->plan->lane_count; i++) {
        if (!lane_set_has(chosen, i))
            continue;
        const lane *host = &self->plan->lanes[i];
        if (arrived)
            memcpy(host->data, self->staging.mapped + offset, lane_bytes(host));
        else
            self->device->vk.vkCmdCopyBuffer(self->commands, self->lanes[i].handle,
                                             self->staging.handle, 1,
                                             &(VkBufferCopy){0, offset, lane_bytes(host)});
        offset += staged_bytes(host);
    }
}

static bool grow_staging(gpu_backend *self, VkDeviceSize needed, failure *why) {
    if (needed <= self->staging.size)
        return true;
    const VkDeviceSize size = needed + EDIT_HEADROOM;
    self->base.counters.working_bytes += size - self->staging.size;
    buffer_release(self->device, &self->staging);
    return buffer_create(self->device, &self->staging, size, true, "staging", why);
}

/* One to start from, and for each task one after a blank and one after its dispatch. */
static uint32_t timestamp_count(const job *work) {
    return 1 + 2 * (uint32_t)work->task_count;
}

static bool reserve_queries(gpu_backend *self, const job *work, failure *why) {
    const gpu_device *device = self->device;
    const uint32_t count = timestamp_count(work);
    if (!work->times || count <= self->query_capacity)
        return true;
    device->vk.vkDestroyQueryPool(device->handle, self->queries, NULL);
    self->queries = VK_NULL_HANDLE;
    self->query_capacity = 0;
    const VkQueryPoolCreateInfo info = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = count};
    if (!VK_TRY_ON(device, vkCreateQueryPool, device->handle, &info, NULL, &self->queries))
        return false;
    self->query_capacity = count;
    return true;
}

static void barrier(const gpu_backend *self, VkPipelineStageFlags from, VkAccessFlags written,
                    VkPipelineStageFlags to, VkAccessFlags accessed) {
    /* A list's extent is read before its shader starts, and any barrier may be the last before. */
    if (self->has_lists && (to & VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT)) {
        from |= VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
        to |= VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
        accessed |= VK_ACCESS_INDIRECT_COMMAND_READ_BIT;
    }
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, written, accessed};
    self->device->vk.vkCmdPipelineBarrier(self->commands, from, to, 0, 1, &memory, 0, NULL, 0,
                                          NULL);
}

static void full_barrier(const gpu_backend *self) {
    barrier(self, DEVICE_STAGES, DEVICE_WRITES, DEVICE_STAGES, DEVICE_ACCESSES);
}

static void record_dispatch(const gpu_backend *self, task work) {
    const struct VolkDeviceTable *vk = &self->device->vk;
    const dispatch *call = &self->plan->dispatches[work.dispatch];
    const bound_dispatch *bound = &self->dispatches[work.dispatch];
    const push_constants constants = push_constants_of(work);
    const group_counts groups = groups_of(work.count);
    const VkDebugUtilsLabelEXT label = {VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                        .pLabelName = call->stage->name};
    if (self->device->instance->has_labels)
        vkCmdBeginDebugUtilsLabelEXT(self->commands, &label);
    vk->vkCmdBindPipeline(self->commands, VK_PIPELINE_BIND_POINT_COMPUTE, bound->pipeline->handle);
    vk->vkCmdBindDescriptorSets(self->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                                bound->pipeline->layout, 0, 1, &bound->set, 0, NULL);
    vk->vkCmdPushConstants(self->commands, bound->pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           push_constant_bytes(call->stage), &constants);
    if (call->extent_slot)
        vk->vkCmdDispatchIndirect(self->commands,
                                  self->lanes[call->lanes[call->extent_slot - 1]].handle, 0);
    else
        vk->vkCmdDispatch(self->commands, groups.x, groups.y, 1);
    if (self->device->instance->has_labels)
        vkCmdEndDebugUtilsLabelEXT(self->commands);
}

static void dispatch_barrier(const gpu_backend *self) {
    barrier(self, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
            VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
            VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
}

static void record_tasks(gpu_backend *self, const job *work) {
    hazards since = {0};
    for (size_t i = 0; i < work->task_count; i++) {
        if (needs_barrier(&since, &self->plan->dispatches[work->tasks[i].dispatch])) {
            dispatch_barrier(self);
            self->base.counters.barriers++;
        }
        record_dispatch(self, work->tasks[i]);
    }
}

/* Timed dispatches may not overlap, or one's time would be booked to another. */
static void record_timestamp(const gpu_backend *self, uint32_t query) {
    self->device->vk.vkCmdWriteTimestamp(self->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                         self->queries, query);
    dispatch_barrier(self);
}

static void record_timed_tasks(const gpu_backend *self, const job *work) {
    self->device->vk.vkCmdResetQueryPool(self->commands, self->queries, 0, timestamp_count(work));
    uint32_t query = 0;
    record_timestamp(self, query++);
    for (size_t i = 0; i < work->task_count; i++) {
        record_timestamp(self, query++);
        record_dispatch(self, work->tasks[i]);
        record_timestamp(self, query++);
    }
}

static void record_uploads(gpu_backend *self, const job *work) {
    for (size_t i = 0; i < self->plan->lane_count; i++)
        if (lane_set_has(&work->upload, i))
            record_upload(self, (lane_range){i, 0, lane_bytes(&self->plan->lanes[i])});
    for (size_t i = 0; i < work->edit_count; i++)
        if (!lane_set_has(&work->upload, work->edits[i].lane))
            record_upload(self, work->edits[i]);
}

static bool record(gpu_backend *self, const job *work, failure *why) {
    const gpu_device *device = self->device;
    const VkCommandBufferBeginInfo once = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (!self->recording &&
        (!VK_TRY_ON(device, vkResetCommandPool, device->handle, self->command_pool, 0) ||
         !VK_TRY_ON(device, vkBeginCommandBuffer, self->commands, &once)))
        return false;
    self->recording = true;
    full_barrier(self); /* after the last job */
    record_uploads(self, work);
    full_barrier(self);
    if (work->times)
        record_timed_tasks(self, work);
    else
        record_tasks(self, work);
    self->deferred_tasks += work->task_count;
    self->base.counters.dispatches += work->task_count;
    return true;
}

/* Ends the recording with those downloads, and runs it. */
static bool submit(gpu_backend *self, const lane_set *wanted, failure *why) {
    const gpu_device *device = self->device;
    full_barrier(self);
    download(self, wanted, false);
    barrier(self, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
            VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    self->recording = false;
    self->staged = self->deferred_tasks = 0;
    const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                               .pCommandBuffers = &self->commands};
    if (!VK_TRY_ON(device, vkEndCommandBuffer, self->commands) ||
        !VK_TRY_ON(device, vkQueueSubmit, device->queue, 1, &info, VK_NULL_HANDLE) ||
        !VK_TRY_ON(device, vkQueueWaitIdle, device->queue))
        return false;
    download(self, wanted, true);
    self->base.counters.submits++;
    return true;
}

/* Deferred jobs go first if the staging, which they use, has too little left for this one. */
static bool reserve_staging(gpu_backend *self, const job *work, failure *why) {
    const VkDeviceSize up = upload_bytes(self->plan, work),
                       down = staging_for(self->plan, &work->download);
    const bool fits = self->staged + up <= self->staging.size && down <= self->staging.size &&
                      self->deferred_tasks < MOST_DEFERRED_TASKS;
    return fits || ((!self->recording || submit(self, &(lane_set){0}, why)) &&
                    grow_staging(self, up > down ? up : down, why));
}

static bool read_times(const gpu_backend *self, const job *work, failure *why) {
    const gpu_device *device = self->device;
    const uint32_t count = timestamp_count(work);
    uint64_t *stamps = allocate(count, sizeof *stamps, why);
    const bool good =
        stamps && VK_TRY_ON(device, vkGetQueryPoolResults, device->handle, self->queries, 0, count,
                            count * sizeof *stamps, stamps, sizeof *stamps,
                            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    if (good)
        timestamps_to_times(
            stamps, (timestamp_clock){device->timestamp_bits, device->limits.timestampPeriod},
            work->times, work->task_count);
    free(stamps);
    return good;
}

bool gpu_execute(backend *base, const job *work, failure *why) {
    gpu_backend *self = (gpu_backend *)base;
    if (!reserve_staging(self, work, why) || !reserve_queries(self, work, why) ||
        !record(self, work, why))
        return false;
    return work->deferred ||
           (submit(self, &work->download, why) && (!work->times || read_times(self, work, why)) &&
            vulkan_validated(self->device->instance, why));
}
