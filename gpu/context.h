/* What the files of gpu/ share: the instance, the device, and how a failed call is reported. */
#ifndef GPU_CONTEXT_H
#define GPU_CONTEXT_H

#include "gpu/functions.h"
#include "gpu/gpu.h"

#include <pthread.h>

#define VALIDATION_LAYER "VK_LAYER_KHRONOS_validation"
enum { LOADER_COMPLAINT_SIZE = 512, MAX_FAMILIES = 32, KEPT_CHOICES = 1024 };

struct gpu_instance {
    VkInstance handle;
    instance_functions vk;
    _Atomic int sharers; /* besides the first holder: its devices */
    bool imported;       /* it and its device are a game's, and are not ours to destroy */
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
    device_functions vk;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkDeviceSize largest_allocation; /* maxMemoryAllocationSize */

    gpu_binding binding;
    uint32_t features; /* the optional ones that are enabled, as features.c numbers them */

    VkQueue queue;
    uint32_t families[MAX_FAMILIES],
        family_count; /* that use the lanes; the first is the queue's */
    uint32_t timestamp_bits;
    double timeout_seconds;
    pthread_mutex_t queue_lock;
    gpu_queue_guard guard;

    pthread_mutex_t pipeline_lock;
    pipeline *pipelines; /* every one compiled so far */
    VkPipelineCache cache;
    _Atomic uint64_t choices[KEPT_CHOICES]; /* each is a key, with the choice in its lowest bit */
    char *cache_folder;                     /* or NULL */
    uint64_t cache_hash;                    /* of the data that the folder held */
};

bool vulkan_succeeded(VkResult result, const char *call, failure *why);

/* Calls a function that returns a VkResult. False, with `why` filled, if it fails. */
#define VK_TRY_ON(owner, function, ...) \
    vulkan_succeeded((owner)->vk.function(__VA_ARGS__), #function, why)

/* Zeroed memory for free(), from the C library. What a device keeps outlives any one world. */
void *shared_allocate(size_t size, failure *why);

/* With no `physical`, whether the loader offers it to instances. */
bool vulkan_has_extension(const gpu_instance *instance, VkPhysicalDevice physical,
                          const char *name);
void vulkan_describe(const gpu_instance *instance, VkPhysicalDevice physical,
                     gpu_description *result);

/* An instance whose one device is the imported one. */
gpu_instance *instance_import(const gpu_import *given, failure *why);

/* Any thread may call it. */
bool device_submit(gpu_device *device, VkCommandBuffer commands, VkFence fence, failure *why);

/* Writes the pipeline cache to its folder, if it has changed, and destroys it. */
void cache_close(gpu_device *device);

/* A stage's SPIR-V: from `shaders` if that is given and has it, or else the built-in one. */
const embedded_file *shader_find(const embedded_file *shaders, const char *stage_name,
                                 math_mode math, failure *why);

/* As gpu_shader_code, for that file. */
uint32_t *shader_code_of(const embedded_file *file, math_mode math, bool rounds_to_even,
                         size_t *bytes, failure *why);

/* False only if the shader certainly never reads the push constant `substep`. */
bool shader_may_read_substep(const embedded_file *file);

/* What asks the loader and the layers for their messages, and keeps those that matter. */
VkDebugUtilsMessengerCreateInfoEXT loader_listener(gpu_instance *instance);
VkDebugUtilsMessengerCreateInfoEXT validation_listener(gpu_instance *instance);

/* What turns synchronization validation on, for the chain of an instance. */
const void *validation_settings(void);

/* False if the validation layer has objected since the last call. */
bool vulkan_validated(gpu_instance *instance, failure *why);

#endif
