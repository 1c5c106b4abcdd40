/* A logical device with one compute queue. */
#include "gpu/pipeline.h"

#include <stdlib.h>

enum { MAX_FAMILIES = 32 };

static bool choose_queue(gpu_device *device, VkPhysicalDevice physical, failure *why) {
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t i = 0; i < count; i++)
        if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) {
            device->family = i;
            device->timestamp_bits = families[i].timestampValidBits;
            return true;
        }
    return FAIL(why, FAILURE_UNSUPPORTED, "%s has no compute queue", device->description->name);
}

static bool create(gpu_device *device, VkPhysicalDevice physical, failure *why) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical, &properties);
    vkGetPhysicalDeviceMemoryProperties(physical, &device->memory);
    device->limits = properties.limits;
    if (properties.apiVersion < VK_API_VERSION_1_1)
        return FAIL(why, FAILURE_UNSUPPORTED, "apiVersion is %s; 1.1 is needed",
                    device->description->api);

    const char *extensions[2], *portability = "VK_KHR_portability_subset";
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = device->family, .queueCount = 1,
                                           .pQueuePriorities = &priority};
    VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue, .ppEnabledExtensionNames = extensions};
    if (device->description->rounds_to_even)
        extensions[info.enabledExtensionCount++] = VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME;
    if (vulkan_has_extension(physical, portability))
        extensions[info.enabledExtensionCount++] = portability;
    if (!VK_TRY(vkCreateDevice, physical, &info, NULL, &device->handle))
        return false;
    volkLoadDeviceTable(&device->vk, device->handle);
    device->vk.vkGetDeviceQueue(device->handle, device->family, 0, &device->queue);
    return true;
}

gpu_device *gpu_device_open(gpu_instance *instance, size_t index, failure *why) {
    gpu_device *device = allocate(1, sizeof *device, why);
    if (!device)
        return NULL;
    device->instance = instance;
    device->description = &instance->descriptions[index];
    if (choose_queue(device, instance->physical[index], why) &&
        create(device, instance->physical[index], why))
        return device;
    free(device);
    return NULL;
}

const gpu_description *gpu_device_description(const gpu_device *device) {
    return device->description;
}

const char *gpu_cache_folder(const gpu_device *device) {
    return device->cache_folder;
}

gpu_device *gpu_device_retain(gpu_device *device) {
    device->sharers++;
    return device;
}

void gpu_device_close(gpu_device *device) {
    if (!device || device->sharers-- > 0)
        return;
    pipelines_release(device, &device->pipelines);
    device->vk.vkDestroyDevice(device->handle, NULL);
    free(device);
}
