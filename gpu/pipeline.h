/* Compute pipelines, compiled on first use. */
#ifndef GPU_PIPELINE_H
#define GPU_PIPELINE_H

#include "gpu/context.h"
#include "gpu/shader.h"

struct pipeline {
    pipeline *next;
    entry_point entry;
    math_mode math;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline handle;
};

/* Finds a stage's pipeline in `list`, or compiles it from `shaders` (NULL: built in) and adds it.
 */
const pipeline *pipeline_for(gpu_device *device, pipeline **list, const stage *declared,
                             math_mode math, const embedded_file *shaders, failure *why);
void pipelines_release(const gpu_device *device, pipeline **list);

#endif
