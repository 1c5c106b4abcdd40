/* Buffers: device-local ones for lanes, and mapped ones to copy through. Release either kind
 * whether or not it could be made. */
#ifndef GPU_MEMORY_H
#define GPU_MEMORY_H

#include "gpu/context.h"

/* A buffer for each of some lanes. They lie side by side in a few blocks of memory, as allocations
 * are slow and a device may allow only 4096, a game's own included. */
typedef struct {
    VkBuffer handles[MAX_LANES];
    VkDeviceMemory blocks[MAX_LANES];
    size_t block_count;
    /* Unless the binding is plain: a second buffer over each whole block, and each lane's place. */
    VkBuffer spans[MAX_LANES];
    struct {
        VkBuffer block;
        VkDeviceSize offset;
    } places[MAX_LANES];
} lane_buffers;

bool lane_buffers_create(const gpu_device *device, lane_buffers *made, const plan *source,
                         lane_set chosen, failure *why);
void lane_buffers_release(const gpu_device *device, lane_buffers *target);

bool local_memory_allocate(const gpu_device *device, VkMemoryRequirements needs,
                           VkDeviceMemory *made, failure *why);

typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
    char *mapped;
} staging_buffer;

bool staging_create(const gpu_device *device, staging_buffer *made, VkDeviceSize size,
                    failure *why);
void staging_release(const gpu_device *device, staging_buffer *target);

#endif
