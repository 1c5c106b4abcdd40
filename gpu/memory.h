/* Buffers: device-local ones for lanes, and mapped ones to copy through. */
#ifndef GPU_MEMORY_H
#define GPU_MEMORY_H

#include "gpu/context.h"

typedef struct {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size;
    char *mapped; /* of a staging buffer */
} buffer;

/* `name` labels the buffer for debuggers. Release a buffer whether or not this succeeds. */
bool buffer_create(const gpu_device *device, buffer *made, VkDeviceSize size, bool staging,
                   const char *name, failure *why);
void buffer_release(const gpu_device *device, buffer *target);

#endif
