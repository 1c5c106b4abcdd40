/* The Vulkan instance: the loader, and what devices there are. */
#include "gpu/context.h"

#include <stdlib.h>

void *shared_allocate(size_t size, failure *why) {
    void *memory = calloc(1, size);
    if (!memory)
        failure_set(why, FAILURE_MEMORY, "out of memory for %zu bytes", size);
    return memory;
}

/* volk keeps the loader's own few functions in globals. Filling them only once is what lets worlds
 * start on several threads. */
static pthread_mutex_t volk_lock = PTHREAD_MUTEX_INITIALIZER;

static bool find_loader(void) {
    pthread_mutex_lock(&volk_lock);
    const bool found = vkGetInstanceProcAddr || volkInitialize() == VK_SUCCESS;
    pthread_mutex_unlock(&volk_lock);
    return found && volkGetInstanceVersion() >= VK_API_VERSION_1_1;
}

static bool load_functions(gpu_instance *instance, PFN_vkGetInstanceProcAddr find, failure *why) {
    const char *missing = NULL;
#define LOAD(name) instance->vk.name = (PFN_##name)find(instance->handle, #name);
#define REQUIRE(name) missing = instance->vk.name ? missing : #name;
    INSTANCE_FUNCTIONS(LOAD)
    INSTANCE_FUNCTIONS(REQUIRE)
    if (instance->has_labels) {
        DEBUG_UTILS_FUNCTIONS(LOAD)
        instance->has_labels = instance->vk.vkSetDebugUtilsObjectNameEXT != NULL;
    }
    return !missing || FAIL(why, FAILURE_NO_DEVICE,
                            "the Vulkan instance has no %s; Vulkan 1.1 is needed", missing);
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
                           vulkan_has_extension(instance, NULL, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    VkInstanceCreateInfo info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pNext = instance->has_labels ? &listener : NULL,
        .pApplicationInfo = &application,       .enabledLayerCount = validate,
        .ppEnabledLayerNames = &layer,          .ppEnabledExtensionNames = extensions};
    if (instance->has_labels)
        extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    if (validate)
        extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    if (vulkan_has_extension(instance, NULL, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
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
    if (!vulkan_succeeded(result, "vkCreateInstance", why) ||
        !load_functions(instance, vkGetInstanceProcAddr, why))
        return false;
    listener = validation_listener(instance);
    return !validate || VK_TRY_ON(instance, vkCreateDebugUtilsMessengerEXT, instance->handle,
                                  &listener, NULL, &instance->messenger);
}

static bool find_devices(gpu_instance *instance, failure *why) {
    instance->count = GPU_MAX_DEVICES;
    if (instance->vk.vkEnumeratePhysicalDevices(instance->handle, &instance->count,
                                                instance->physical) < 0 ||
        instance->count == 0)
        return FAIL(why, FAILURE_NO_DEVICE,
                    "no Vulkan driver found a device; install a software one (Debian: "
                    "mesa-vulkan-drivers), or name one with --icd");
    for (uint32_t i = 0; i < instance->count; i++)
        vulkan_describe(instance, instance->physical[i], &instance->descriptions[i]);
    return true;
}

gpu_instance *gpu_instance_create(bool validate, failure *why) {
    if (!find_loader()) {
        failure_set(why, FAILURE_NO_DEVICE,
                    "no Vulkan 1.1 loader; install one (Debian: libvulkan1)");
        return NULL;
    }
    gpu_instance *instance = shared_allocate(sizeof *instance, why);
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

gpu_instance *instance_import(const gpu_import *given, failure *why) {
    gpu_instance *instance = shared_allocate(sizeof *instance, why);
    if (!instance)
        return NULL;
    instance->handle = given->instance;
    instance->imported = true;
    instance->has_labels = given->debug_utils;
    if (!load_functions(instance, (PFN_vkGetInstanceProcAddr)given->get_proc_addr, why)) {
        free(instance);
        return NULL;
    }
    instance->physical[instance->count++] = given->physical;
    vulkan_describe(instance, given->physical, instance->descriptions);
    return instance;
}

void gpu_instance_destroy(gpu_instance *instance) {
    if (!instance || instance->sharers-- > 0)
        return;
    if (instance->messenger)
        instance->vk.vkDestroyDebugUtilsMessengerEXT(instance->handle, instance->messenger, NULL);
    if (instance->vk.vkDestroyInstance && !instance->imported)
        instance->vk.vkDestroyInstance(instance->handle, NULL);
    free(instance);
}

size_t gpu_device_count(const gpu_instance *instance) {
    return instance->count;
}

const gpu_description *gpu_describe(const gpu_instance *instance, size_t index) {
    return &instance->descriptions[index];
}
