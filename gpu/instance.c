/* The Vulkan instance: the loader, and what devices there are. */
#include "gpu/context.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NVIDIA = 0x10de };

bool vulkan_has_extension(VkPhysicalDevice physical, const char *name) {
    uint32_t count = 0;
    VkExtensionProperties *all = NULL;
    for (int pass = 0; pass < 2; pass++) {
        all = pass ? calloc(count + 1, sizeof *all) : NULL;
        if (physical)
            vkEnumerateDeviceExtensionProperties(physical, NULL, &count, all);
        else
            vkEnumerateInstanceExtensionProperties(NULL, &count, all);
    }
    bool found = false;
    for (uint32_t i = 0; all && i < count && !found; i++)
        found = strcmp(all[i].extensionName, name) == 0;
    free(all);
    return found;
}

/* volk keeps the loader's functions in globals. They dispatch on their handle and so serve every
 * instance; filling them only once is what lets worlds start on several threads. */
static pthread_mutex_t volk_lock = PTHREAD_MUTEX_INITIALIZER;

static bool find_loader(void) {
    pthread_mutex_lock(&volk_lock);
    const bool found = vkGetInstanceProcAddr || volkInitialize() == VK_SUCCESS;
    pthread_mutex_unlock(&volk_lock);
    return found && volkGetInstanceVersion() >= VK_API_VERSION_1_1;
}

static void load_instance_functions(VkInstance handle) {
    pthread_mutex_lock(&volk_lock);
    if (!vkDestroyInstance)
        volkLoadInstanceOnly(handle);
    pthread_mutex_unlock(&volk_lock);
}

static bool create(gpu_instance *instance, bool validate, failure *why) {
    const char *extensions[3], *layer = VALIDATION_LAYER;
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .pApplicationName = "brisance",
                                           .apiVersion = VK_API_VERSION_1_1};
    VkDebugUtilsMessengerCreateInfoEXT listener = loader_listener(instance);
    listener.pNext = validate ? validation_settings() : NULL;
    /* A loader that cannot even list its extensions says why only through this one. */
    uint32_t count = 0;
    instance->has_labels = validate ||
                           vkEnumerateInstanceExtensionProperties(NULL, &count, NULL) < 0 ||
                           vulkan_has_extension(NULL, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pNext = instance->has_labels ? &listener : NULL,
        .pApplicationInfo = &application,       .enabledLayerCount = validate,
        .ppEnabledLayerNames = &layer,          .ppEnabledExtensionNames = extensions};
    if (instance->has_labels)
        extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    if (validate)
        extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    if (vulkan_has_extension(NULL, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
        extensions[info.enabledExtensionCount++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
    const VkResult result = vkCreateInstance(&info, NULL, &instance->handle);
    if (result == VK_ERROR_LAYER_NOT_PRESENT && validate)
        return FAIL(why, FAILURE_NO_DEVICE,
                    "validation needs the layer %s (Debian: vulkan-validationlayers)", layer);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return FAIL(why, FAILURE_NO_DEVICE,
                    "no Vulkan driver works here; install one (Debian: mesa-vulkan-drivers), or "
                    "name one with --icd");
    if (!vulkan_succeeded(result, "vkCreateInstance", why))
        return false;
    load_instance_functions(instance->handle);
    listener = validation_listener(instance);
    return !validate || VK_TRY(vkCreateDebugUtilsMessengerEXT, instance->handle, &listener, NULL,
                               &instance->messenger);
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

static void describe(VkPhysicalDevice physical, gpu_description *result) {
    static const char *const types[] = {"other", "integrated", "discrete", "virtual", "software"};
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceFloatControlsProperties controls = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
    VkPhysicalDeviceSubgroupProperties subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    vkGetPhysicalDeviceProperties(physical, &all.properties);
    if (all.properties.apiVersion >= VK_API_VERSION_1_1)
        all.pNext = &subgroups;
    if (vulkan_has_extension(physical, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) {
        driver.pNext = all.pNext;
        all.pNext = &driver;
    }
    if (vulkan_has_extension(physical, VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME)) {
        controls.pNext = all.pNext;
        all.pNext = &controls;
    }
    vkGetPhysicalDeviceProperties2(physical, &all);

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

static bool find_devices(gpu_instance *instance, failure *why) {
    instance->count = GPU_MAX_DEVICES;
    if (vkEnumeratePhysicalDevices(instance->handle, &instance->count, instance->physical) < 0 ||
        instance->count == 0)
        return FAIL(why, FAILURE_NO_DEVICE,
                    "no Vulkan driver found a device; install a software one (Debian: "
                    "mesa-vulkan-drivers), or name one with --icd");
    for (uint32_t i = 0; i < instance->count; i++)
        describe(instance->physical[i], &instance->descriptions[i]);
    return true;
}

gpu_instance *gpu_instance_create(bool validate, failure *why) {
    if (!find_loader()) {
        failure_set(why, FAILURE_NO_DEVICE,
                    "no Vulkan 1.1 loader; install one (Debian: libvulkan1)");
        return NULL;
    }
    gpu_instance *instance = allocate(1, sizeof *instance, why);
    if (instance && create(instance, validate, why) && find_devices(instance, why))
        return instance;
    if (instance && *instance->loader_complaint) {
        const failure cause = *why;
        failure_set(why, cause.code, "%s. The loader says: %s", cause.message,
                    instance->loader_complaint);
    }
    gpu_instance_destroy(instance);
    return NULL;
}

void gpu_instance_destroy(gpu_instance *instance) {
    if (instance && instance->messenger)
        vkDestroyDebugUtilsMessengerEXT(instance->handle, instance->messenger, NULL);
    if (instance && instance->handle)
        vkDestroyInstance(instance->handle, NULL);
    free(instance);
}

size_t gpu_device_count(const gpu_instance *instance) {
    return instance->count;
}

const gpu_description *gpu_describe(const gpu_instance *instance, size_t index) {
    return &instance->descriptions[index];
}
