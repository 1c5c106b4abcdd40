/* Records a job's dispatches, with the barriers that they need.
 *
 * The substep is a push constant, so a whole substep cannot be recorded once. But most shaders
 * never read it. Each sequence of those is recorded once, as a secondary command buffer. */
#include "gpu/backend.h"

#include "core/hash.h"
#include "gpu/barriers.h"
#include "gpu/timestamps.h"

#include <stdlib.h>

enum { SHORTEST_SEQUENCE = 4 }; /* calling a secondary buffer costs a few dispatches' worth */

void record_barrier(const gpu_backend *self, VkCommandBuffer commands, VkPipelineStageFlags from,
                    VkAccessFlags written, VkPipelineStageFlags to, VkAccessFlags accessed) {
    /* A list's extent is read before its shader starts, and any barrier may be the last before. */
    if (self->has_lists && (to & VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT)) {
        from |= VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
        to |= VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
        accessed |= VK_ACCESS_INDIRECT_COMMAND_READ_BIT;
    }
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, written, accessed};
    self->device->vk.vkCmdPipelineBarrier(commands, from, to, 0, 1, &memory, 0, NULL, 0, NULL);
}

static void dispatch_barrier(const gpu_backend *self, VkCommandBuffer commands) {
    record_barrier(self, commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
                   VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                   VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
}

static void record_dispatch(gpu_backend *self, VkCommandBuffer commands, task work) {
    const device_functions *vk = &self->device->vk;
    const gpu_instance *instance = self->device->instance;
    const dispatch *call = &self->plan->dispatches[work.dispatch];
    const bound_dispatch *bound = &self->dispatches[work.dispatch];
    const push_constants constants = push_constants_of(work);
    const group_counts groups = groups_of(work.count);
    const VkDebugUtilsLabelEXT label = {VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                        .pLabelName = call->stage->name};
    if (instance->has_labels)
        instance->vk.vkCmdBeginDebugUtilsLabelEXT(commands, &label);
    vk->vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, bound->pipeline->handle);
    vk->vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, bound->pipeline->layout,
                                0, 1, &bound->set, 0, NULL);
    vk->vkCmdPushConstants(commands, bound->pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           push_constant_bytes(call->stage), &constants);
    if (call->extent_slot)
        vk->vkCmdDispatchIndirect(commands, self->lanes.handles[call->lanes[call->extent_slot - 1]],
                                  0);
    else
        vk->vkCmdDispatch(commands, groups.x, groups.y, 1);
    if (instance->has_labels)
        instance->vk.vkCmdEndDebugUtilsLabelEXT(commands);
    self->recorded_dispatches++;
}

/* Some tasks, and what those before them have done since the last barrier. */
typedef struct {
    const task *tasks;
    size_t count;
    hazards since;
} task_span;

static void record_span(gpu_backend *self, VkCommandBuffer commands, task_span span) {
    for (size_t i = 0; i < span.count; i++) {
        if (needs_barrier(&span.since, &self->plan->dispatches[span.tasks[i].dispatch]))
            dispatch_barrier(self, commands);
        record_dispatch(self, commands, span.tasks[i]);
    }
}

/* Whether its commands follow from the number of its dispatch alone. */
static bool is_constant(const gpu_backend *self, task work) {
    const dispatch *call = &self->plan->dispatches[work.dispatch];
    return !self->dispatches[work.dispatch].pipeline->may_read_substep && call->period &&
           work.count == call->count &&
           memcmp(work.arguments, call->arguments, call->stage->argument_bytes) == 0;
}

/* How many from the first on are constant. It stops at the end of a substep, so that sequences
 * do not depend on the length of a batch. */
static size_t constant_length(const gpu_backend *self, const task *tasks, size_t count) {
    size_t length = 0;
    while (length < count && tasks[length].substep == tasks->substep &&
           is_constant(self, tasks[length]))
        length++;
    return length;
}

static bool add_sequence(gpu_backend *self, task_span span, uint64_t key, failure *why) {
    const gpu_device *device = self->device;
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = device->families[0]};
    if (!self->sequence_pool &&
        !VK_TRY_ON(device, vkCreateCommandPool, device->handle, &pool, NULL, &self->sequence_pool))
        return false;
    const VkCommandBufferAllocateInfo request = {
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = self->sequence_pool,
        .level = VK_COMMAND_BUFFER_LEVEL_SECONDARY, .commandBufferCount = 1};
    const VkCommandBufferInheritanceInfo nothing = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO};
    /* It is called many times in a submit, and in several submits that run at once. */
    const VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT,
                                            .pInheritanceInfo = &nothing};
    sequence added = {.key = key};
    if (!VK_TRY_ON(device, vkAllocateCommandBuffers, device->handle, &request, &added.commands) ||
        !VK_TRY_ON(device, vkBeginCommandBuffer, added.commands, &begin))
        return false;
    record_span(self, added.commands, span);
    if (!VK_TRY_ON(device, vkEndCommandBuffer, added.commands))
        return false;
    self->sequences[self->sequence_count++] = added;
    return true;
}

static bool record_sequence(gpu_backend *self, task_span span, uint64_t key, failure *why) {
    size_t index = 0;
    while (index < self->sequence_count && self->sequences[index].key != key)
        index++;
    if (index == MOST_SEQUENCES) {
        record_span(self, self->open->commands, span);
        return true;
    }
    if (index == self->sequence_count && !add_sequence(self, span, key, why))
        return false;
    self->device->vk.vkCmdExecuteCommands(self->open->commands, 1,
                                          &self->sequences[index].commands);
    return true;
}

/* Moves `since` past a span and counts its barriers. Returns a hash of what would be recorded. */
static uint64_t pass_over(gpu_backend *self, task_span span, hazards *since) {
    uint64_t key = 0;
    for (size_t i = 0; i < span.count; i++) {
        const bool waits = needs_barrier(since, &self->plan->dispatches[span.tasks[i].dispatch]);
        self->base.counters.barriers += waits;
        key = hash_word(key, 2 * (uint64_t)span.tasks[i].dispatch + waits);
    }
    return key;
}

bool record_tasks(gpu_backend *self, const job *work, failure *why) {
    hazards since = {0};
    for (size_t done = 0; done < work->task_count;) {
        const size_t length = constant_length(self, work->tasks + done, work->task_count - done);
        const task_span span = {work->tasks + done, length ? length : 1, since};
        const uint64_t key = pass_over(self, span, &since);
        if (length < SHORTEST_SEQUENCE)
            record_span(self, self->open->commands, span);
        else if (!record_sequence(self, span, key, why))
            return false;
        done += span.count;
    }
    return true;
}

/* One to start from, and for each task one after a blank and one after its dispatch. */
static uint32_t timestamp_count(const job *work) {
    return 1 + 2 * (uint32_t)work->task_count;
}

static bool reserve_queries(gpu_backend *self, uint32_t count, failure *why) {
    const gpu_device *device = self->device;
    if (count <= self->query_capacity)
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

/* Timed dispatches may not overlap, or one's time would be booked to another. */
static void record_timestamp(const gpu_backend *self, uint32_t query) {
    self->device->vk.vkCmdWriteTimestamp(self->open->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                         self->queries, query);
    dispatch_barrier(self, self->open->commands);
}

bool record_timed_tasks(gpu_backend *self, const job *work, failure *why) {
    if (!reserve_queries(self, timestamp_count(work), why))
        return false;
    self->device->vk.vkCmdResetQueryPool(self->open->commands, self->queries, 0,
                                         timestamp_count(work));
    uint32_t query = 0;
    record_timestamp(self, query++);
    for (size_t i = 0; i < work->task_count; i++) {
        record_timestamp(self, query++);
        record_dispatch(self, self->open->commands, work->tasks[i]);
        record_timestamp(self, query++);
    }
    return true;
}

bool read_times(const gpu_backend *self, const job *work, failure *why) {
    const gpu_device *device = self->device;
    const uint32_t count = timestamp_count(work);
    uint64_t *stamps = allocate(count, sizeof *stamps, why);
    const bool good =
        stamps && VK_TRY_ON(device, vkGetQueryPoolResults, device->handle, self->queries, 0, count,
                            count * sizeof *stamps, stamps, sizeof *stamps,
                            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    if (good)
        timestamps_to_times(
            stamps,
            (timestamp_clock){device->timestamp_bits, device->properties.limits.timestampPeriod},
            work->times, work->task_count);
    free(stamps);
    return good;
}
