/* What the files of gpu/ share: the instance, the device, and how a failed call is reported. */
#ifndef GPU_CONTEXT_H
#define GPU_CONTEXT_H

#include "gpu/gpu.h"

#include <volk.h>

struct gpu_instance {
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    bool has_labels;
    failure objection; /* the validation layer's first since it was last taken */
    uint32_t count;
    VkPhysicalDevice physical[GPU_MAX_DEVICES];
    gpu_description descriptions[GPU_MAX_DEVICES];
};

typedef struct pipeline pipeline;

struct gpu_device {
    gpu_instance *instance;
    const gpu_description *description;
    VkDevice handle;
    struct VolkDeviceTable vk;
    VkQueue queue;
    uint32_t family, timestamp_bits;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    pipeline *pipelines; /* every built-in one compiled so far */
};

bool vulkan_succeeded(VkResult result, const char *call, failure *why);

/* Calls a function that returns a VkResult. False, with `why` filled, if it fails. */
#define VK_TRY(function, ...) vulkan_succeeded(function(__VA_ARGS__), #function, why)
#define VK_TRY_ON(device, function, ...) \
    vulkan_succeeded((device)->vk.function(__VA_ARGS__), #function, why)

bool vulkan_has_extension(VkPhysicalDevice physical, const char *name); /* NULL: the instance */

/* As gpu_shader_code, from the table `shaders` unless that is NULL. */
uint32_t *shader_for_device(const gpu_device *device, const embedded_file *shaders,
                            const char *stage_name, math_mode math, size_t *bytes, failure *why);

/* False if the validation layer has objected since the last call. */
bool vulkan_validated(gpu_instance *instance, failure *why);

#endif
