#include "gpu/pipeline.h"

#include "core/hash.h"
#include "gpu/features.h"

#include <stdlib.h>

static bool create_layouts(const gpu_device *device, pipeline *made, const stage *declared,
                           failure *why) {
    VkDescriptorSetLayoutBinding bindings[STAGE_MAX_SLOTS + SCRATCH_IMAGES];
    for (uint32_t i = 0; i < declared->slot_count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                     VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    uint32_t count = (uint32_t)declared->slot_count;
    for (uint32_t i = 0; made->uses_images && i < SCRATCH_IMAGES; i++)
        bindings[count++] = (VkDescriptorSetLayoutBinding){SCRATCH_IMAGE_BINDING + i,
                                                           VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 1,
                                                           VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    const VkDescriptorSetLayoutCreateInfo set = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count,
        .pBindings = bindings};
    const VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                       push_constant_bytes(declared)};
    const VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
        .pSetLayouts = &made->set_layout, .pushConstantRangeCount = 1,
        .pPushConstantRanges = &range};
    return VK_TRY_ON(device, vkCreateDescriptorSetLayout, device->handle, &set, NULL,
                     &made->set_layout) &&
           VK_TRY_ON(device, vkCreatePipelineLayout, device->handle, &layout, NULL, &made->layout);
}

static bool compile(const gpu_device *device, pipeline *made, const uint32_t *code, size_t bytes,
                    failure *why) {
    const VkShaderModuleCreateInfo source = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                             .codeSize = bytes, .pCode = code};
    VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = made->entry.name},
        .layout = made->layout};
    if (!VK_TRY_ON(device, vkCreateShaderModule, device->handle, &source, NULL, &info.stage.module))
        return false;
    const bool good = VK_TRY_ON(device, vkCreateComputePipelines, device->handle, device->cache, 1,
                                &info, NULL, &made->handle);
    device->vk.vkDestroyShaderModule(device->handle, info.stage.module, NULL);
    return good;
}

static bool compile_file(const gpu_device *device, pipeline *made, const embedded_file *file,
                         math_mode math, failure *why) {
    size_t bytes = 0;
    uint32_t *code = shader_code_of(file, math, device->description->rounds_to_even, &bytes, why);
    const bool good = code && compile(device, made, code, bytes, why);
    free(code);
    return good;
}

static uint64_t key_of(const stage *declared, math_mode math, const embedded_file *file) {
    const uint64_t interface[] = {math, declared->slot_count, declared->argument_bytes};
    return hash_bytes(hash_bytes(hash_text(0, declared->name), interface, sizeof interface),
                      file->data, file->size);
}

static const pipeline *find_or_compile(gpu_device *device, const stage *declared, math_mode math,
                                       const embedded_file *file, failure *why) {
    const uint64_t key = key_of(declared, math, file);
    for (const pipeline *known = device->pipelines; known; known = known->next)
        if (known->key == key)
            return known;
    pipeline *made = shared_allocate(sizeof *made, why);
    if (!made)
        return NULL;
    *made = (pipeline){.entry = entry_point_of(declared),
                       .key = key,
                       .may_read_substep = shader_may_read_substep(file),
                       .uses_images = shader_uses_images(file)};
    if (!features_check(device, file, why) || !create_layouts(device, made, declared, why) ||
        !compile_file(device, made, file, math, why)) {
        pipelines_release(device, &made);
        return NULL;
    }
    made->next = device->pipelines;
    device->pipelines = made;
    return made;
}

const pipeline *pipeline_for(gpu_device *device, const stage *declared, math_mode math,
                             const embedded_file *shaders, failure *why) {
    const embedded_file *file = shader_find(shaders, declared->name, math, why);
    if (!file)
        return NULL;
    pthread_mutex_lock(&device->pipeline_lock);
    const pipeline *found = find_or_compile(device, declared, math, file, why);
    pthread_mutex_unlock(&device->pipeline_lock);
    return found;
}

void pipelines_release(const gpu_device *device, pipeline **list) {
    while (*list) {
        pipeline *first = *list;
        *list = first->next;
        device->vk.vkDestroyPipeline(device->handle, first->handle, NULL);
        device->vk.vkDestroyPipelineLayout(device->handle, first->layout, NULL);
        device->vk.vkDestroyDescriptorSetLayout(device->handle, first->set_layout, NULL);
        free(first);
    }
}
