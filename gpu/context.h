/* What the files of gpu/ share: the instance, the device, and how a failed call is reported. */
#ifndef GPU_CONTEXT_H
#define GPU_CONTEXT_H

#include "gpu/gpu.h"

#include <volk.h>

#define VALIDATION_LAYER "VK_LAYER_KHRONOS_validation"
enum { LOADER_COMPLAINT_SIZE = 512 };

struct gpu_instance {
    VkInstance handle;
    VkDebugUtilsMessengerEXT messenger;
    bool has_labels;
    failure objection; /* the validation layer's first since it was last taken */
    char loader_complaint[LOADER_COMPLAINT_SIZE];
    uint32_t count;
    VkPhysicalDevice physical[GPU_MAX_DEVICES];
    gpu_description descriptions[GPU_MAX_DEVICES];
};

typedef struct pipeline pipeline;

struct gpu_device {
    gpu_instance *instance;
    const gpu_description *description;
    _Atomic int sharers; /* besides the first holder */
    VkDevice handle;
    struct VolkDeviceTable vk;
    VkQueue queue;
    uint32_t family, timestamp_bits;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    pipeline *pipelines; /* every one compiled so far */
    char *cache_folder;  /* or NULL */
};

bool vulkan_succeeded(VkResult result, const char *call, failure *why);

/* Calls a function that returns a VkResult. False, with `why` filled, if it fails. */
#define VK_TRY(function, ...) vulkan_succeeded(function(__VA_ARGS__), #function, why)
#define VK_TRY_ON(device, function, ...) \
    vulkan_succeeded((device)->vk.function(__VA_ARGS__), #function, why)

bool vulkan_has_extension(VkPhysicalDevice physical, const char *name); /* NULL: the instance */

/* A stage's SPIR-V: from `shaders` if that is given and has it, or else the built-in one. */
const embedded_file *shader_find(const embedded_file *shaders, const char *stage_name,
                                 math_mode math, failure *why);

/* As gpu_shader_code, for that file. */
uint32_t *shader_code_of(const embedded_file *file, math_mode math, bool rounds_to_even,
                         size_t *bytes, failure *why);

/* What asks the loader and the layers for their messages, and keeps those that matter. */
VkDebugUtilsMessengerCreateInfoEXT loader_listener(gpu_instance *instance);
VkDebugUtilsMessengerCreateInfoEXT validation_listener(gpu_instance *instance);

/* What turns synchronization validation on, for the chain of an instance. */
const void *validation_settings(void);

/* False if the validation layer has objected since the last call. */
bool vulkan_validated(gpu_instance *instance, failure *why);

#endif
