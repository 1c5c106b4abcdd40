#include "gpu/backend.h"

#include "core/os.h"

#include <stdlib.h>

static bool within(const char *limit, uint64_t offered, uint64_t needed, const char *user,
                   failure *why) {
    if (needed <= offered)
        return true;
    return FAIL(why, FAILURE_UNSUPPORTED, "%s is %llu; %s needs %llu", limit,
                (unsigned long long)offered, user, (unsigned long long)needed);
}

#define WITHIN(limit, needed, user) within(#limit, limits->limit, needed, user, why)

static bool check_stage_limits(const VkPhysicalDeviceLimits *limits, const stage *declared,
                               failure *why) {
    return WITHIN(maxPerStageDescriptorStorageBuffers, declared->slot_count, declared->name) &&
           WITHIN(maxDescriptorSetStorageBuffers, declared->slot_count, declared->name) &&
           WITHIN(maxPushConstantsSize, push_constant_bytes(declared), declared->name) &&
           WITHIN(maxComputeWorkGroupInvocations, GROUP_SIZE, declared->name) &&
           WITHIN(maxComputeWorkGroupSize[0], GROUP_SIZE, declared->name);
}

static bool check_limits(const VkPhysicalDeviceLimits *limits, const plan *source, failure *why) {
    for (size_t i = 0; i < source->lane_count; i++)
        if (!WITHIN(maxStorageBufferRange, lane_bytes(&source->lanes[i]), source->lanes[i].name))
            return false;
    for (size_t i = 0; i < source->dispatch_count; i++) {
        const stage *declared = source->dispatches[i].stage;
        const group_counts groups = groups_of(source->dispatches[i].count);
        if (!check_stage_limits(limits, declared, why) ||
            !WITHIN(maxComputeWorkGroupCount[0], groups.x, declared->name) ||
            !WITHIN(maxComputeWorkGroupCount[1], groups.y, declared->name))
            return false;
    }
    return true;
}

bool gpu_compile_stage(gpu_device *device, const stage *declared, math_mode math,
                       const embedded_file *shaders, failure *why) {
    return check_stage_limits(&device->properties.limits, declared, why) &&
           pipeline_for(device, declared, math, shaders, why) &&
           vulkan_validated(device->instance, why);
}

static bool create_pipelines(gpu_backend *self, math_mode math, const embedded_file *shaders,
                             failure *why) {
    const double start = os_seconds();
    self->dispatches = allocate(self->plan->dispatch_count, sizeof *self->dispatches, why);
    for (size_t i = 0; self->dispatches && i < self->plan->dispatch_count; i++) {
        self->dispatches[i].pipeline =
            pipeline_for(self->device, self->plan->dispatches[i].stage, math, shaders, why);
        if (!self->dispatches[i].pipeline)
            return false;
    }
    self->base.counters.compile_seconds = os_seconds() - start;
    return self->dispatches != NULL;
}

static bool create_buffers(gpu_backend *self, failure *why) {
    for (size_t i = 0; i < self->plan->lane_count; i++)
        self->base.counters.working_bytes += lane_bytes(&self->plan->lanes[i]);
    return lane_buffers_create(self->device, &self->lanes, self->plan,
                               plan_select(self->plan, LANE_ANY_KIND), why) &&
           binding_prepare(self, why);
}

static bool bind_dispatch(gpu_backend *self, size_t index, failure *why) {
    const gpu_device *device = self->device;
    const dispatch *call = &self->plan->dispatches[index];
    bound_dispatch *bound = &self->dispatches[index];
    const VkDescriptorSetAllocateInfo request = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = self->descriptor_pool,
        .descriptorSetCount = 1, .pSetLayouts = &bound->pipeline->set_layout};
    if (!VK_TRY_ON(device, vkAllocateDescriptorSets, device->handle, &request, &bound->set))
        return false;
    for (uint32_t slot = 0; slot < call->stage->slot_count; slot++) {
        const VkDescriptorBufferInfo whole = binding_of(self, call->lanes[slot]);
        const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            .dstSet = bound->set,
                                            .dstBinding = slot,
                                            .descriptorCount = 1,
                                            .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                            .pBufferInfo = &whole};
        device->vk.vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
    }
    return !bound->pipeline->uses_images || images_bind(self, bound->set, why);
}

static bool create_descriptors(gpu_backend *self, failure *why) {
    const uint32_t sets = (uint32_t)self->plan->dispatch_count;
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, sets * STAGE_MAX_SLOTS},
        {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, sets * SCRATCH_IMAGES}};
    const VkDescriptorPoolCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = sets, .poolSizeCount = COUNT_OF(sizes),
                                             .pPoolSizes = sizes};
    bool good = VK_TRY_ON(self->device, vkCreateDescriptorPool, self->device->handle, &info, NULL,
                          &self->descriptor_pool);
    for (size_t i = 0; good && i < sets; i++) {
        good = bind_dispatch(self, i, why);
        self->has_lists |= self->plan->dispatches[i].extent_slot != 0;
    }
    return good;
}

static uint64_t lane_buffer(backend *base, size_t index) {
    return (uint64_t)((const gpu_backend *)base)->lanes.handles[index];
}

static void release_objects(gpu_backend *self) {
    const gpu_device *device = self->device;
    submissions_release(self);
    device->vk.vkDestroyQueryPool(device->handle, self->queries, NULL);
    device->vk.vkDestroyCommandPool(device->handle, self->sequence_pool, NULL);
    device->vk.vkDestroyDescriptorPool(device->handle, self->descriptor_pool, NULL);
    images_release(self);
    staging_release(device, &self->addresses);
    lane_buffers_release(device, &self->lanes);
}

static void destroy(backend *base) {
    gpu_backend *self = (gpu_backend *)base;
    if (submissions_drain(self))
        release_objects(self);
    for (size_t i = 0; i < COUNT_OF(self->detached); i++)
        free(self->detached[i].bytes);
    free(self->dispatches);
    free(self);
}

backend *gpu_backend_create(gpu_device *device, const plan *source, math_mode math,
                            const embedded_file *shaders, failure *why) {
    gpu_backend *self = check_limits(&device->properties.limits, source, why)
                            ? allocate(1, sizeof *self, why)
                            : NULL;
    if (!self)
        return NULL;
    self->base = (backend){.execute = gpu_execute,
                           .destroy = destroy,
                           .create_store = gpu_create_store,
                           .copy_store = gpu_copy_store,
                           .destroy_store = gpu_destroy_store,
                           .collect = gpu_collect,
                           .lane_buffer = lane_buffer,
                           .times_tasks = device->timestamp_bits > 0};
    self->device = device;
    self->plan = source;
    if (create_pipelines(self, math, shaders, why) && create_buffers(self, why) &&
        create_descriptors(self, why) && vulkan_validated(device->instance, why))
        return &self->base;
    destroy(&self->base);
    return NULL;
}
