/* What a physical device is and offers. */
#include "gpu/context.h"

#include <stdio.h>
#include <stdlib.h>

enum { NVIDIA = 0x10de };

bool vulkan_has_extension(const gpu_instance *instance, VkPhysicalDevice physical,
                          const char *name) {
    uint32_t count = 0;
    VkExtensionProperties *all = NULL;
    for (int pass = 0; pass < 2; pass++) {
        all = pass ? calloc(count + 1, sizeof *all) : NULL;
        if (physical)
            instance->vk.vkEnumerateDeviceExtensionProperties(physical, NULL, &count, all);
        else
            vkEnumerateInstanceExtensionProperties(NULL, &count, all);
    }
    bool found = false;
    for (uint32_t i = 0; all && i < count && !found; i++)
        found = strcmp(all[i].extensionName, name) == 0;
    free(all);
    return found;
}

/* For a driver that gives no text of its own. */
static void format_driver_version(const VkPhysicalDeviceProperties *properties, char *text,
                                  size_t size) {
    const uint32_t version = properties->driverVersion;
    if (properties->vendorID == NVIDIA)
        snprintf(text, size, "%u.%u.%u", version >> 22, (version >> 14) & 0xff,
                 (version >> 6) & 0xff);
    else
        snprintf(text, size, "%u.%u.%u", VK_API_VERSION_MAJOR(version),
                 VK_API_VERSION_MINOR(version), VK_API_VERSION_PATCH(version));
}

void vulkan_describe(const gpu_instance *instance, VkPhysicalDevice physical,
                     gpu_description *result) {
    static const char *const types[] = {"other", "integrated", "discrete", "virtual", "software"};
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceFloatControlsProperties controls = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
    VkPhysicalDeviceSubgroupProperties subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    instance->vk.vkGetPhysicalDeviceProperties(physical, &all.properties);
    if (all.properties.apiVersion >= VK_API_VERSION_1_1)
        all.pNext = &subgroups;
    if (vulkan_has_extension(instance, physical, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) {
        driver.pNext = all.pNext;
        all.pNext = &driver;
    }
    if (vulkan_has_extension(instance, physical, VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME)) {
        controls.pNext = all.pNext;
        all.pNext = &controls;
    }
    instance->vk.vkGetPhysicalDeviceProperties2(physical, &all);

    const VkPhysicalDeviceProperties *properties = &all.properties;
    *result = (gpu_description){
        .type = types[properties->deviceType < COUNT_OF(types) ? properties->deviceType : 0],
        .vendor_id = properties->vendorID,
        .device_id = properties->deviceID,
        .software = properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
        .rounds_to_even = controls.shaderRoundingModeRTEFloat32,
        .subgroup_size = subgroups.subgroupSize,
        .subgroup_operations = subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT
                                   ? subgroups.supportedOperations
                                   : 0,
        .shared_bytes = properties->limits.maxComputeSharedMemorySize,
        .storage_buffers = properties->limits.maxPerStageDescriptorStorageBuffers,
    };
    if (!*driver.driverInfo)
        format_driver_version(properties, driver.driverInfo, sizeof driver.driverInfo);
    snprintf(result->name, sizeof result->name, "%s", properties->deviceName);
    snprintf(result->driver, sizeof result->driver, "%s %s",
             *driver.driverName ? driver.driverName : "driver", driver.driverInfo);
    snprintf(
        result->api, sizeof result->api, "%u.%u.%u", VK_API_VERSION_MAJOR(properties->apiVersion),
        VK_API_VERSION_MINOR(properties->apiVersion), VK_API_VERSION_PATCH(properties->apiVersion));
}
