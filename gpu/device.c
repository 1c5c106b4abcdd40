/* A logical device with one compute queue: our own, or a game's. */
#include "gpu/features.h"
#include "gpu/pipeline.h"

#include <stdlib.h>

/* Seconds. A card's own watchdog acts long before. A software driver has none, compiles as it first
 * runs a shader, and may take minutes over one substep of a large scene. */
enum { HARDWARE_TIMEOUT = 60, SOFTWARE_TIMEOUT = 3600 };

static gpu_device *start(gpu_instance *instance, size_t index, failure *why) {
    gpu_device *device = shared_allocate(sizeof *device, why);
    if (!device)
        return NULL;
    instance->sharers++;
    device->instance = instance;
    device->description = &instance->descriptions[index];
    device->timeout_seconds = device->description->software ? SOFTWARE_TIMEOUT : HARDWARE_TIMEOUT;
    pthread_mutex_init(&device->queue_lock, NULL);
    pthread_mutex_init(&device->pipeline_lock, NULL);
    return device;
}

static bool read_properties(gpu_device *device, VkPhysicalDevice physical, failure *why) {
    const instance_functions *vk = &device->instance->vk;
    vk->vkGetPhysicalDeviceProperties(physical, &device->properties);
    if (device->properties.apiVersion < VK_API_VERSION_1_1)
        return FAIL(why, FAILURE_UNSUPPORTED, "apiVersion is %s; 1.1 is needed",
                    device->description->api);
    VkPhysicalDeviceMaintenance3Properties sizes = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &sizes};
    vk->vkGetPhysicalDeviceProperties2(physical, &all);
    device->largest_allocation = sizes.maxMemoryAllocationSize;
    vk->vkGetPhysicalDeviceMemoryProperties(physical, &device->memory);
    return true;
}

typedef struct {
    VkQueueFamilyProperties items[MAX_FAMILIES];
    uint32_t count;
} family_list;

static family_list families_of(const gpu_instance *instance, VkPhysicalDevice physical) {
    family_list all = {.count = MAX_FAMILIES};
    instance->vk.vkGetPhysicalDeviceQueueFamilyProperties(physical, &all.count, all.items);
    return all;
}

/* Vulkan wants each named once. */
static void add_family(gpu_device *device, uint32_t family) {
    for (uint32_t i = 0; i < device->family_count; i++)
        if (device->families[i] == family)
            return;
    device->families[device->family_count++] = family;
}

static bool choose_queue(gpu_device *device, VkPhysicalDevice physical, failure *why) {
    const family_list all = families_of(device->instance, physical);
    for (uint32_t i = 0; i < all.count; i++)
        if (all.items[i].queueFlags & VK_QUEUE_COMPUTE_BIT) {
            add_family(device, i);
            device->timestamp_bits = all.items[i].timestampValidBits;
            return true;
        }
    return FAIL(why, FAILURE_UNSUPPORTED, "%s has no compute queue", device->description->name);
}

static bool take_queue(gpu_device *device, const gpu_import *given, failure *why) {
    const family_list all = families_of(device->instance, given->physical);
    for (uint32_t i = 0; i <= given->other_family_count; i++) {
        const uint32_t family = i ? given->other_families[i - 1] : given->family;
        if (family >= all.count)
            return FAIL(why, FAILURE_INPUT, "%s has no queue family %u; expected 0 to %u",
                        device->description->name, family, all.count - 1);
        add_family(device, family);
    }
    const VkQueueFamilyProperties *own = &all.items[given->family];
    if (!(own->queueFlags & VK_QUEUE_COMPUTE_BIT))
        return FAIL(why, FAILURE_INPUT,
                    "queue_family is %u; expected one with VK_QUEUE_COMPUTE_BIT", given->family);
    if (given->queue.index >= own->queueCount)
        return FAIL(why, FAILURE_INPUT, "queue_index is %u; expected 0 to %u", given->queue.index,
                    own->queueCount - 1);
    device->timestamp_bits = own->timestampValidBits;
    device->guard = given->queue;
    return true;
}

static void attach(gpu_device *device, VkDevice handle) {
    device->handle = handle;
#define LOAD(name) \
    device->vk.name = (PFN_##name)device->instance->vk.vkGetDeviceProcAddr(handle, #name);
    DEVICE_FUNCTIONS(LOAD)
    device->vk.vkGetDeviceQueue(handle, device->families[0], device->guard.index, &device->queue);
}

static bool create(gpu_device *device, VkPhysicalDevice physical, failure *why) {
    feature_request features;
    if (!features_request(device, physical, &features, why))
        return false;
    const char *extensions[MOST_FEATURE_EXTENSIONS + 2], *portability = "VK_KHR_portability_subset";
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = device->families[0], .queueCount = 1,
                                           .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .ppEnabledExtensionNames = extensions,
                               .pNext = features.chain,
                               .pEnabledFeatures = &features.core};
    for (uint32_t i = 0; i < features.extension_count; i++)
        extensions[info.enabledExtensionCount++] = features.extensions[i];
    if (device->description->rounds_to_even)
        extensions[info.enabledExtensionCount++] = VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME;
    if (vulkan_has_extension(device->instance, physical, portability))
        extensions[info.enabledExtensionCount++] = portability;
    VkDevice handle = VK_NULL_HANDLE;
    if (!VK_TRY_ON(device->instance, vkCreateDevice, physical, &info, NULL, &handle))
        return false;
    attach(device, handle);
    return true;
}

static gpu_device *open_device(gpu_instance *instance, size_t index, gpu_binding binding,
                               failure *why) {
    VkPhysicalDevice physical = instance->physical[index];
    gpu_device *device = start(instance, index, why);
    if (device)
        device->binding = binding;
    if (device && read_properties(device, physical, why) && choose_queue(device, physical, why) &&
        create(device, physical, why))
        return device;
    gpu_device_close(device);
    return NULL;
}

gpu_device *gpu_device_open(gpu_instance *instance, size_t index, failure *why) {
    return open_device(instance, index, GPU_BIND_PLAIN, why);
}

gpu_device *gpu_device_reopen(const gpu_device *device, gpu_binding binding, failure *why) {
    return open_device(device->instance,
                       (size_t)(device->description - device->instance->descriptions), binding,
                       why);
}

gpu_device *gpu_device_import(const gpu_import *given, failure *why) {
    gpu_instance *instance = instance_import(given, why);
    gpu_device *device = instance ? start(instance, 0, why) : NULL;
    const bool good =
        device && read_properties(device, given->physical, why) && take_queue(device, given, why);
    if (good) {
        /* A shader may declare a rounding mode only with the extension, or from Vulkan 1.2 on. */
        instance->descriptions->rounds_to_even &=
            given->float_controls || (given->api_version >= VK_API_VERSION_1_2 &&
                                      device->properties.apiVersion >= VK_API_VERSION_1_2);
        attach(device, given->device);
    } else {
        gpu_device_close(device);
    }
    gpu_instance_destroy(instance);
    return good ? device : NULL;
}

bool device_submit(gpu_device *device, VkCommandBuffer commands, VkFence fence, failure *why) {
    const gpu_queue_guard *guard = &device->guard;
    const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    /* The game's lock is taken first, as it may be recursive and held around a call to us. */
    if (guard->lock)
        guard->lock(guard->context, device->families[0], guard->index);
    pthread_mutex_lock(&device->queue_lock);
    const bool good = VK_TRY_ON(device, vkQueueSubmit, device->queue, 1, &info, fence);
    pthread_mutex_unlock(&device->queue_lock);
    if (guard->unlock)
        guard->unlock(guard->context, device->families[0], guard->index);
    return good;
}

const gpu_description *gpu_device_description(const gpu_device *device) {
    return device->description;
}

void gpu_set_timeout(gpu_device *device, double seconds) {
    device->timeout_seconds = seconds;
}

gpu_device *gpu_device_retain(gpu_device *device) {
    device->sharers++;
    return device;
}

void gpu_device_close(gpu_device *device) {
    if (!device || device->sharers-- > 0)
        return;
    cache_close(device);
    pipelines_release(device, &device->pipelines);
    if (device->handle && !device->instance->imported)
        device->vk.vkDestroyDevice(device->handle, NULL);
    pthread_mutex_destroy(&device->pipeline_lock);
    pthread_mutex_destroy(&device->queue_lock);
    gpu_instance_destroy(device->instance);
    free(device);
}
