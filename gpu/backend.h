/* A plan's buffers and descriptor sets on a device. backend.c makes them; commands.c uses them. */
#ifndef GPU_BACKEND_H
#define GPU_BACKEND_H

#include "gpu/memory.h"
#include "gpu/pipeline.h"

typedef struct {
    const pipeline *pipeline;
    VkDescriptorSet set;
} bound_dispatch;

typedef struct {
    backend base;
    gpu_device *device;
    const plan *plan;
    buffer lanes[MAX_LANES];
    buffer staging; /* grown to the largest transfer so far */
    bound_dispatch *dispatches;
    VkDescriptorPool descriptor_pool;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkQueryPool queries;
    uint32_t query_capacity;
    bool has_lists;
    bool recording;      /* `commands` holds deferred jobs */
    VkDeviceSize staged; /* bytes that their uploads take up */
    size_t deferred_tasks;
} gpu_backend;

bool gpu_execute(backend *base, const job *work, failure *why);

lane_store *gpu_create_store(backend *base, lane_set kept, failure *why);
bool gpu_copy_store(backend *base, lane_store *store, const lane_range *ranges, size_t count,
                    bool restores, failure *why);
void gpu_destroy_store(backend *base, lane_store *store);

#endif
