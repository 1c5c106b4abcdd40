/* A back end's submissions: one is recorded while others run, each behind its own fence. */
#include "gpu/backend.h"

#include <math.h>

enum { MOST_DEFERRED_COMMANDS = 4096 };
enum { EDIT_HEADROOM = 32 << 10 }; /* bytes of staging, so that edits fit behind a whole upload */
#define NANOSECONDS 1e9
#define LONGEST_WAIT 1e18 /* nanoseconds; it fits in 64 bits */

#define DEVICE_STAGES (VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT)
#define DEVICE_WRITES (VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT)
#define DEVICE_ACCESSES (DEVICE_WRITES | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT)

static bool is_sound(const gpu_backend *self, failure *why) {
    if (self->broken.code)
        *why = self->broken;
    return !self->broken.code;
}

static bool break_down(gpu_backend *self, const failure *why) {
    self->broken = *why;
    return false;
}

static submission *oldest_running(gpu_backend *self) {
    submission *oldest = NULL;
    for (submission *next = self->submissions; next < self->submissions + MOST_SUBMISSIONS; next++)
        if (next->serial && (!oldest || next->serial < oldest->serial))
            oldest = next;
    return oldest;
}

static VkResult await(const gpu_device *device, const submission *running, bool wait) {
    const double patience = wait ? fmin(device->timeout_seconds * NANOSECONDS, LONGEST_WAIT) : 0;
    return device->vk.vkWaitForFences(device->handle, 1, &running->fence, VK_TRUE,
                                      (uint64_t)patience);
}

bool submissions_finish(gpu_backend *self, uint64_t serial, bool *finished, failure *why) {
    if (!is_sound(self, why))
        return false;
    submission *next = oldest_running(self);
    for (; next && next->serial <= serial; next = oldest_running(self)) {
        const VkResult result = await(self->device, next, !finished);
        if (result == VK_TIMEOUT && finished)
            break;
        self->timed_out = result == VK_TIMEOUT;
        if (self->timed_out)
            failure_set(why, FAILURE_DEVICE_LOST, "%s has not finished a submit within %g s",
                        self->device->description->name, self->device->timeout_seconds);
        if (self->timed_out || !vulkan_succeeded(result, "vkWaitForFences", why))
            return break_down(self, why);
        for (const readback *due = next->readbacks; due < next->readbacks + next->readback_count;
             due++)
            memcpy(due->to, next->staging.mapped + due->offset, due->size);
        next->serial = 0;
    }
    if (finished)
        *finished = !next || next->serial > serial;
    return true;
}

bool submissions_drain(gpu_backend *self) {
    for (submission *next = oldest_running(self); next && !self->abandoned;
         next = oldest_running(self)) {
        /* A lost device uses nothing any more. */
        const VkResult result = await(self->device, next, !self->timed_out);
        self->abandoned = result != VK_SUCCESS && result != VK_ERROR_DEVICE_LOST;
        if (self->abandoned)
            gpu_device_retain(self->device); /* nor may the device and its pipelines go */
        else
            next->serial = 0;
    }
    return !self->abandoned;
}

/* The first, so that a world which always waits needs no second. */
static submission *idle_submission(gpu_backend *self, failure *why) {
    for (size_t i = 0; i < MOST_SUBMISSIONS; i++)
        if (!self->submissions[i].serial)
            return &self->submissions[i];
    submission *oldest = oldest_running(self);
    return submissions_finish(self, oldest->serial, NULL, why) ? oldest : NULL;
}

static bool create_objects(const gpu_device *device, submission *made, failure *why) {
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                          .queueFamilyIndex = device->families[0]};
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    if ((!made->pool &&
         !VK_TRY_ON(device, vkCreateCommandPool, device->handle, &pool, NULL, &made->pool)) ||
        (!made->fence &&
         !VK_TRY_ON(device, vkCreateFence, device->handle, &fence, NULL, &made->fence)))
        return false;
    const VkCommandBufferAllocateInfo request = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                 .commandPool = made->pool,
                                                 .commandBufferCount = 1};
    return VK_TRY_ON(device, vkAllocateCommandBuffers, device->handle, &request, &made->commands);
}

static bool begin(gpu_backend *self, failure *why) {
    const gpu_device *device = self->device;
    const VkCommandBufferBeginInfo once = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    submission *next = idle_submission(self, why);
    if (!next || (!next->commands && !create_objects(device, next, why)) ||
        !VK_TRY_ON(device, vkResetFences, device->handle, 1, &next->fence) ||
        !VK_TRY_ON(device, vkResetCommandPool, device->handle, next->pool, 0) ||
        !VK_TRY_ON(device, vkBeginCommandBuffer, next->commands, &once))
        return false;
    next->staged = next->recorded = next->readback_count = 0;
    self->open = next;
    self->lacks_barrier = false;
    /* After our last submit, and after whatever a game has drawn from the lanes on this queue. */
    record_barrier(self, next->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, DEVICE_WRITES,
                   DEVICE_STAGES, DEVICE_ACCESSES);
    return true;
}

static VkDeviceSize bounded(VkDeviceSize bytes) {
    return bytes < MOST_STAGING_BYTES ? bytes : MOST_STAGING_BYTES;
}

static bool grow_staging(gpu_backend *self, VkDeviceSize needed, failure *why) {
    staging_buffer *staging = &self->open->staging;
    const VkDeviceSize doubled = 2 * staging->size, roomy = needed + EDIT_HEADROOM;
    self->base.counters.working_bytes -= staging->size;
    staging_release(self->device, staging);
    const bool good =
        staging_create(self->device, staging, bounded(doubled > roomy ? doubled : roomy), why);
    self->base.counters.working_bytes += staging->size;
    return good;
}

bool submission_open(gpu_backend *self, VkDeviceSize up, VkDeviceSize down, failure *why) {
    const submission *old = self->open;
    const bool is_full = old && (old->recorded >= MOST_DEFERRED_COMMANDS ||
                                 (old->staged && (old->staged + bounded(up) > old->staging.size ||
                                                  bounded(down) > old->staging.size)));
    if (!is_sound(self, why) || (is_full && !submission_send(self, why)) ||
        (!self->open && !begin(self, why)))
        return false;
    const VkDeviceSize needed = bounded(up > down ? up : down);
    return needed <= self->open->staging.size || grow_staging(self, needed, why);
}

void submission_order(gpu_backend *self) {
    if (self->lacks_barrier)
        record_barrier(self, self->open->commands, DEVICE_STAGES, DEVICE_WRITES, DEVICE_STAGES,
                       DEVICE_ACCESSES);
    self->lacks_barrier = false;
}

bool submission_send(gpu_backend *self, failure *why) {
    submission *sent = self->open;
    self->open = NULL;
    /* Before the host reads the staging, and before a game draws from the lanes on this queue. */
    record_barrier(self, sent->commands, DEVICE_STAGES, DEVICE_WRITES,
                   VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_HOST_READ_BIT);
    if (!VK_TRY_ON(self->device, vkEndCommandBuffer, sent->commands) ||
        !device_submit(self->device, sent->commands, sent->fence, why))
        return break_down(self, why);
    sent->serial = ++self->last_serial;
    self->base.counters.submits++;
    return true;
}

void submissions_release(gpu_backend *self) {
    const gpu_device *device = self->device;
    for (submission *next = self->submissions; next < self->submissions + MOST_SUBMISSIONS;
         next++) {
        device->vk.vkDestroyCommandPool(device->handle, next->pool, NULL);
        device->vk.vkDestroyFence(device->handle, next->fence, NULL);
        staging_release(device, &next->staging);
    }
}
