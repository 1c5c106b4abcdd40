/* The Vulkan functions that gpu/ calls. Each instance and device has its own table of them, as one
 * that a game hands us may come from another loader than ours. */
#ifndef GPU_FUNCTIONS_H
#define GPU_FUNCTIONS_H

#include <volk.h>

#define INSTANCE_FUNCTIONS(FUNCTION)               \
    FUNCTION(vkCreateDevice)                       \
    FUNCTION(vkDestroyInstance)                    \
    FUNCTION(vkEnumerateDeviceExtensionProperties) \
    FUNCTION(vkEnumeratePhysicalDevices)           \
    FUNCTION(vkGetDeviceProcAddr)                  \
    FUNCTION(vkGetPhysicalDeviceFeatures2)         \
    FUNCTION(vkGetPhysicalDeviceMemoryProperties)  \
    FUNCTION(vkGetPhysicalDeviceProperties)        \
    FUNCTION(vkGetPhysicalDeviceProperties2)       \
    FUNCTION(vkGetPhysicalDeviceQueueFamilyProperties)

#define DEBUG_UTILS_FUNCTIONS(FUNCTION)       \
    FUNCTION(vkCmdBeginDebugUtilsLabelEXT)    \
    FUNCTION(vkCmdEndDebugUtilsLabelEXT)      \
    FUNCTION(vkCreateDebugUtilsMessengerEXT)  \
    FUNCTION(vkDestroyDebugUtilsMessengerEXT) \
    FUNCTION(vkSetDebugUtilsObjectNameEXT)

#define DEVICE_FUNCTIONS(FUNCTION)          \
    FUNCTION(vkAllocateCommandBuffers)      \
    FUNCTION(vkAllocateDescriptorSets)      \
    FUNCTION(vkAllocateMemory)              \
    FUNCTION(vkBeginCommandBuffer)          \
    FUNCTION(vkBindBufferMemory)            \
    FUNCTION(vkBindImageMemory)             \
    FUNCTION(vkCmdBindDescriptorSets)       \
    FUNCTION(vkCmdBindPipeline)             \
    FUNCTION(vkCmdCopyBuffer)               \
    FUNCTION(vkCmdDispatch)                 \
    FUNCTION(vkCmdDispatchIndirect)         \
    FUNCTION(vkCmdExecuteCommands)          \
    FUNCTION(vkCmdPipelineBarrier)          \
    FUNCTION(vkCmdPushConstants)            \
    FUNCTION(vkCmdResetQueryPool)           \
    FUNCTION(vkCmdWriteTimestamp)           \
    FUNCTION(vkCreateBuffer)                \
    FUNCTION(vkCreateCommandPool)           \
    FUNCTION(vkCreateComputePipelines)      \
    FUNCTION(vkCreateDescriptorPool)        \
    FUNCTION(vkCreateDescriptorSetLayout)   \
    FUNCTION(vkCreateFence)                 \
    FUNCTION(vkCreateImage)                 \
    FUNCTION(vkCreateImageView)             \
    FUNCTION(vkCreatePipelineCache)         \
    FUNCTION(vkCreatePipelineLayout)        \
    FUNCTION(vkCreateQueryPool)             \
    FUNCTION(vkCreateShaderModule)          \
    FUNCTION(vkDestroyBuffer)               \
    FUNCTION(vkDestroyCommandPool)          \
    FUNCTION(vkDestroyDescriptorPool)       \
    FUNCTION(vkDestroyDescriptorSetLayout)  \
    FUNCTION(vkDestroyDevice)               \
    FUNCTION(vkDestroyFence)                \
    FUNCTION(vkDestroyImage)                \
    FUNCTION(vkDestroyImageView)            \
    FUNCTION(vkDestroyPipeline)             \
    FUNCTION(vkDestroyPipelineCache)        \
    FUNCTION(vkDestroyPipelineLayout)       \
    FUNCTION(vkDestroyQueryPool)            \
    FUNCTION(vkDestroyShaderModule)         \
    FUNCTION(vkEndCommandBuffer)            \
    FUNCTION(vkFreeMemory)                  \
    FUNCTION(vkGetBufferMemoryRequirements) \
    FUNCTION(vkGetDeviceQueue)              \
    FUNCTION(vkGetImageMemoryRequirements)  \
    FUNCTION(vkGetPipelineCacheData)        \
    FUNCTION(vkGetQueryPoolResults)         \
    FUNCTION(vkMapMemory)                   \
    FUNCTION(vkQueueSubmit)                 \
    FUNCTION(vkResetCommandPool)            \
    FUNCTION(vkResetFences)                 \
    FUNCTION(vkUpdateDescriptorSets)        \
    FUNCTION(vkWaitForFences)

#define FUNCTION_MEMBER(name) PFN_##name name;

typedef struct {
    INSTANCE_FUNCTIONS(FUNCTION_MEMBER)
    DEBUG_UTILS_FUNCTIONS(FUNCTION_MEMBER)
} instance_functions;

typedef struct {
    DEVICE_FUNCTIONS(FUNCTION_MEMBER)
} device_functions;

#endif
