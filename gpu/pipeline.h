/* Compute pipelines, compiled on first use. */
#ifndef GPU_PIPELINE_H
#define GPU_PIPELINE_H

#include "core/image_layout.h"
#include "gpu/context.h"
#include "gpu/shader.h"

struct pipeline {
    pipeline *next;
    entry_point entry;
    uint64_t key; /* a hash of its code and its interface */
    bool may_read_substep, uses_images;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline handle;
};

/* Finds the device's pipeline for a stage's code, or compiles it. It lasts as the device does.
 * Any thread may call it. */
const pipeline *pipeline_for(gpu_device *device, const stage *declared, math_mode math,
                             const embedded_file *shaders, failure *why);
void pipelines_release(const gpu_device *device, pipeline **list);

#endif
