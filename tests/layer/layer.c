/* The layer's Vulkan entry points. It serves one instance and one physical device, on one thread,
 * and one primary command buffer with the secondary ones that it calls. */
#include "rewrite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vk_layer.h>

enum { INTERFACE_VERSION = 2, MAX_STRUCK_PIPELINES = 1024 };
enum { MAX_SECONDARIES = 1024, MAX_SECONDARY_DISPATCHES = 1024 };

#define INSTANCE_CALLS(CALL)                              \
    CALL(vkGetPhysicalDeviceFeatures2, get_features)      \
    CALL(vkGetPhysicalDeviceProperties, get_properties)   \
    CALL(vkGetPhysicalDeviceProperties2, get_properties2) \
    CALL(vkGetPhysicalDeviceQueueFamilyProperties, get_queue_families)

#define DEVICE_CALLS(CALL)                           \
    CALL(vkAllocateMemory, allocate_memory)          \
    CALL(vkCreateShaderModule, create_shader_module) \
    CALL(vkCreateComputePipelines, create_pipelines) \
    CALL(vkDestroyPipeline, destroy_pipeline)        \
    CALL(vkUpdateDescriptorSets, update_descriptors) \
    CALL(vkBeginCommandBuffer, begin_commands)       \
    CALL(vkCmdBindPipeline, bind_pipeline)           \
    CALL(vkCmdDispatch, dispatch)                    \
    CALL(vkCmdDispatchIndirect, dispatch_indirect)   \
    CALL(vkCmdExecuteCommands, call_secondaries)     \
    CALL(vkQueueSubmit, submit)

#define NEXT_MEMBER(name, hook) PFN_##name name;

static struct {
    PFN_vkGetInstanceProcAddr vkGetInstanceProcAddr;
    PFN_vkGetDeviceProcAddr vkGetDeviceProcAddr;
    VkInstance instance;
    INSTANCE_CALLS(NEXT_MEMBER)
    DEVICE_CALLS(NEXT_MEMBER)
} next;

static settings chosen;

typedef struct {
    VkCommandBuffer handle;
    size_t count;
    bool struck[MAX_SECONDARY_DISPATCHES]; /* for each dispatch, whether it is of the stage */
} secondary;

static struct {
    secondary secondaries[MAX_SECONDARIES];
    size_t secondary_count;
    VkPipeline struck[MAX_STRUCK_PIPELINES]; /* those of the chosen stage */
    size_t struck_count;
    VkPipeline bound;
    size_t dispatches; /* in the primary command buffer so far */
    bool doomed;       /* the command buffer holds the dispatch that fails */
    bool lost;
    bool robust; /* as the latest device is */
} state;

static void lower_limits(VkPhysicalDeviceLimits *limits) {
    if (chosen.fault == FAULT_FEW_BUFFERS)
        limits->maxPerStageDescriptorStorageBuffers = (uint32_t)chosen.value;
}

static VKAPI_ATTR void VKAPI_CALL get_properties(VkPhysicalDevice physical,
                                                 VkPhysicalDeviceProperties *properties) {
    next.vkGetPhysicalDeviceProperties(physical, properties);
    lower_limits(&properties->limits);
}

static VKAPI_ATTR void VKAPI_CALL get_properties2(VkPhysicalDevice physical,
                                                  VkPhysicalDeviceProperties2 *all) {
    next.vkGetPhysicalDeviceProperties2(physical, all);
    lower_limits(&all->properties.limits);
    for (VkBaseOutStructure *part = all->pNext; part; part = part->pNext)
        if (chosen.fault == FAULT_NO_FEATURES &&
            part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES)
            ((VkPhysicalDeviceSubgroupProperties *)part)->supportedOperations =
                VK_SUBGROUP_FEATURE_BASIC_BIT;
    if (chosen.fault != FAULT_ROUND_TO_ZERO && !chosen.habits[HABIT_ROUND_EVERYWHERE])
        return;
    for (VkBaseOutStructure *part = all->pNext; part; part = part->pNext)
        if (part->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES)
            ((VkPhysicalDeviceFloatControlsProperties *)part)->shaderRoundingModeRTEFloat32 =
                VK_FALSE;
}

/* The structures of the chain start out as zeros. */
static VKAPI_ATTR void VKAPI_CALL get_features(VkPhysicalDevice physical,
                                               VkPhysicalDeviceFeatures2 *all) {
    if (chosen.fault != FAULT_NO_FEATURES)
        next.vkGetPhysicalDeviceFeatures2(physical, all);
}

static VKAPI_ATTR void VKAPI_CALL update_descriptors(VkDevice device, uint32_t count,
                                                     const VkWriteDescriptorSet *writes,
                                                     uint32_t copy_count,
                                                     const VkCopyDescriptorSet *copies) {
    for (uint32_t i = 0; i < count; i++) {
        VkWriteDescriptorSet write = writes[i];
        VkDescriptorBufferInfo range;
        if (chosen.fault == FAULT_SHORT_RANGE && state.robust && write.pBufferInfo &&
            write.pBufferInfo->offset) {
            range = *write.pBufferInfo;
            range.range = (range.range + 1) / 2;
            write.pBufferInfo = &range;
        }
        next.vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
    }
    next.vkUpdateDescriptorSets(device, 0, NULL, copy_count, copies);
}

static VKAPI_ATTR void VKAPI_CALL get_queue_families(VkPhysicalDevice physical, uint32_t *count,
                                                     VkQueueFamilyProperties *families) {
    next.vkGetPhysicalDeviceQueueFamilyProperties(physical, count, families);
    for (uint32_t i = 0; families && chosen.fault == FAULT_NO_TIMESTAMPS && i < *count; i++)
        families[i].timestampValidBits = 0;
}

static VKAPI_ATTR VkResult VKAPI_CALL allocate_memory(VkDevice device,
                                                      const VkMemoryAllocateInfo *request,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkDeviceMemory *memory) {
    if (chosen.fault == FAULT_NO_MEMORY && request->allocationSize > (VkDeviceSize)chosen.value)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return next.vkAllocateMemory(device, request, allocator, memory);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_shader_module(VkDevice device,
                                                           const VkShaderModuleCreateInfo *given,
                                                           const VkAllocationCallbacks *allocator,
                                                           VkShaderModule *module) {
    const word_list code =
        rewritten((spirv_module){given->pCode, given->codeSize / sizeof(uint32_t)}, &chosen);
    VkShaderModuleCreateInfo changed = *given;
    changed.pCode = code.words;
    changed.codeSize = code.count * sizeof(uint32_t);
    const VkResult result = next.vkCreateShaderModule(device, &changed, allocator, module);
    free(code.words);
    return result;
}

static _Noreturn void hang(void) {
    for (;;)
        pause();
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pipelines(VkDevice device, VkPipelineCache cache,
                                                       uint32_t count,
                                                       const VkComputePipelineCreateInfo *infos,
                                                       const VkAllocationCallbacks *allocator,
                                                       VkPipeline *pipelines) {
    const fault played =
        settings_name_stage(&chosen, infos->stage.pName) ? chosen.fault : FAULT_NONE;
    if (played == FAULT_COMPILER_CRASH)
        abort();
    if (played == FAULT_COMPILER_HANG)
        hang();
    if (played == FAULT_COMPILER_ERROR)
        return VK_ERROR_UNKNOWN;
    const VkResult result =
        next.vkCreateComputePipelines(device, cache, count, infos, allocator, pipelines);
    for (uint32_t i = 0; result == VK_SUCCESS && i < count; i++) {
        if (state.struck_count == MAX_STRUCK_PIPELINES)
            give_up(infos[i].stage.pName, "too many pipelines");
        if (settings_name_stage(&chosen, infos[i].stage.pName))
            state.struck[state.struck_count++] = pipelines[i];
    }
    return result;
}

static VkPipeline *find_struck(VkPipeline pipeline) {
    for (size_t i = 0; i < state.struck_count; i++)
        if (state.struck[i] == pipeline)
            return &state.struck[i];
    return NULL;
}

/* A later pipeline may get the same handle. */
static VKAPI_ATTR void VKAPI_CALL destroy_pipeline(VkDevice device, VkPipeline pipeline,
                                                   const VkAllocationCallbacks *allocator) {
    VkPipeline *listed = find_struck(pipeline);
    if (listed)
        *listed = state.struck[--state.struck_count];
    next.vkDestroyPipeline(device, pipeline, allocator);
}

static secondary *find_secondary(VkCommandBuffer handle) {
    for (size_t i = 0; i < state.secondary_count && i < MAX_SECONDARIES; i++)
        if (state.secondaries[i].handle == handle)
            return &state.secondaries[i];
    return NULL;
}

/* A later command buffer may get the same handle. The oldest, whose worlds are gone, make way. */
static VKAPI_ATTR VkResult VKAPI_CALL begin_commands(VkCommandBuffer commands,
                                                     const VkCommandBufferBeginInfo *info) {
    secondary *known = find_secondary(commands);
    if (known)
        known->handle = VK_NULL_HANDLE;
    if (info->pInheritanceInfo) {
        state.secondaries[state.secondary_count++ % MAX_SECONDARIES] =
            (secondary){.handle = commands};
    } else {
        state.dispatches = 0;
        state.doomed = false;
    }
    return next.vkBeginCommandBuffer(commands, info);
}

static VKAPI_ATTR void VKAPI_CALL bind_pipeline(VkCommandBuffer commands, VkPipelineBindPoint point,
                                                VkPipeline pipeline) {
    state.bound = pipeline;
    next.vkCmdBindPipeline(commands, point, pipeline);
}

/* Adds a mark to the file, and returns how many were there before. */
static long tally(const char *path) {
    FILE *marks = fopen(path, "ab");
    if (!marks || fputc('|', marks) == EOF)
        give_up(path, "cannot be written");
    const long before = ftell(marks) - 1;
    fclose(marks);
    return before;
}

/* Notes the next dispatch of the submit. False if it is to be dropped. */
static bool admit(bool struck) {
    const bool late_enough = state.dispatches++ >= (size_t)chosen.after;
    const bool fails =
        late_enough && struck && (!chosen.tally[0] || tally(chosen.tally) == (long)chosen.index);
    state.doomed |= fails;
    return !fails || chosen.fault != FAULT_DROP;
}

static bool drops_every_one(void) {
    return chosen.fault == FAULT_DROP && chosen.after == 0 && !chosen.tally[0];
}

/* One in a secondary buffer is noted each time that the buffer is called. */
static bool admit_dispatch(VkCommandBuffer commands) {
    const bool struck = find_struck(state.bound) != NULL;
    secondary *within = find_secondary(commands);
    if (!within)
        return admit(struck);
    if (within->count == MAX_SECONDARY_DISPATCHES)
        give_up("a secondary command buffer", "too many dispatches");
    within->struck[within->count++] = struck;
    return !struck || !drops_every_one();
}

static VKAPI_ATTR void VKAPI_CALL call_secondaries(VkCommandBuffer commands, uint32_t count,
                                                   const VkCommandBuffer *called) {
    for (uint32_t i = 0; i < count; i++) {
        const secondary *known = find_secondary(called[i]);
        if (!known)
            give_up("a secondary command buffer", "is one of too many");
        bool admitted = true;
        for (size_t k = 0; k < known->count; k++)
            admitted &= admit(known->struck[k]);
        if (admitted || drops_every_one())
            next.vkCmdExecuteCommands(commands, 1, &called[i]);
    }
}

static VKAPI_ATTR void VKAPI_CALL dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y,
                                           uint32_t z) {
    if (admit_dispatch(commands))
        next.vkCmdDispatch(commands, x, y, z);
}

static VKAPI_ATTR void VKAPI_CALL dispatch_indirect(VkCommandBuffer commands, VkBuffer extent,
                                                    VkDeviceSize offset) {
    if (admit_dispatch(commands))
        next.vkCmdDispatchIndirect(commands, extent, offset);
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo *submits, VkFence fence) {
    if (state.doomed && chosen.fault == FAULT_CRASH)
        abort();
    if (state.doomed && chosen.fault == FAULT_HANG)
        hang();
    state.lost |= state.doomed && chosen.fault == FAULT_LOSE_DEVICE;
    return state.lost ? VK_ERROR_DEVICE_LOST : next.vkQueueSubmit(queue, count, submits, fence);
}

/* The loader's note of the next layer. An instance's and a device's begin alike, and a layer is
 * meant to change them although the chain is const. */
static void *find_link(const void *chain, VkStructureType type) {
    for (const VkLayerInstanceCreateInfo *part = chain; part; part = part->pNext)
        if (part->sType == type && part->function == VK_LAYER_LINK_INFO)
            return (void *)part;
    give_up("the loader", "names no next layer");
}

#define LOAD_FROM_INSTANCE(name, hook) \
    next.name = (PFN_##name)next.vkGetInstanceProcAddr(*instance, #name);
#define LOAD_FROM_DEVICE(name, hook) \
    next.name = (PFN_##name)next.vkGetDeviceProcAddr(*device, #name);

static VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkInstance *instance) {
    chosen = settings_read();
    VkLayerInstanceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    next.vkGetInstanceProcAddr = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const PFN_vkCreateInstance create =
        (PFN_vkCreateInstance)next.vkGetInstanceProcAddr(NULL, "vkCreateInstance");
    const VkResult result = create(info, allocator, instance);
    if (result == VK_SUCCESS) {
        next.instance = *instance;
        INSTANCE_CALLS(LOAD_FROM_INSTANCE)
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical,
                                                    const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkDevice *device) {
    VkLayerDeviceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    const PFN_vkCreateDevice create =
        (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(next.instance,
                                                                           "vkCreateDevice");
    next.vkGetDeviceProcAddr = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    /* The habits are played in doubles. */
    VkPhysicalDeviceFeatures features =
        info->pEnabledFeatures ? *info->pEnabledFeatures : (VkPhysicalDeviceFeatures){0};
    features.shaderFloat64 |= chosen.habits[HABIT_FUSE] || chosen.habits[HABIT_EDGES];
    VkDeviceCreateInfo changed = *info;
    changed.pEnabledFeatures = &features;
    const VkResult result = create(physical, &changed, allocator, device);
    if (result == VK_SUCCESS) {
        state.lost = false;
        state.robust = features.robustBufferAccess;
        DEVICE_CALLS(LOAD_FROM_DEVICE)
    }
    return result;
}

#define OFFER(name, hook)           \
    if (strcmp(wanted, #name) == 0) \
        return (PFN_vkVoidFunction)(hook);

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_call(VkDevice device,
                                                                const char *wanted) {
    OFFER(vkGetDeviceProcAddr, get_device_call)
    DEVICE_CALLS(OFFER)
    return next.vkGetDeviceProcAddr(device, wanted);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_instance_call(VkInstance instance,
                                                                  const char *wanted) {
    OFFER(vkGetInstanceProcAddr, get_instance_call)
    OFFER(vkGetDeviceProcAddr, get_device_call)
    OFFER(vkCreateInstance, create_instance)
    OFFER(vkCreateDevice, create_device)
    INSTANCE_CALLS(OFFER)
    return next.vkGetInstanceProcAddr ? next.vkGetInstanceProcAddr(instance, wanted) : NULL;
}

__attribute__((visibility("default"))) VKAPI_ATTR VkResult VKAPI_CALL
bad_driver_negotiate(VkNegotiateLayerInterface *interface) {
    interface->loaderLayerInterfaceVersion = INTERFACE_VERSION;
    interface->pfnGetInstanceProcAddr = get_instance_call;
    interface->pfnGetDeviceProcAddr = get_device_call;
    interface->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
