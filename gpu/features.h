/* The optional features that the suite's probes and generated forms use. No effect needs any. */
#ifndef GPU_FEATURES_H
#define GPU_FEATURES_H

#include "gpu/context.h"

enum { MOST_FEATURE_EXTENSIONS = 4 };

/* What vkCreateDevice is to enable. It points into itself, so it must not be moved. */
typedef struct {
    VkPhysicalDeviceFeatures core;
    VkPhysicalDeviceShaderFloat16Int8Features narrow;
    VkPhysicalDeviceZeroInitializeWorkgroupMemoryFeatures zeroing;
    VkPhysicalDeviceBufferDeviceAddressFeatures addresses;
    void *chain;
    const char *extensions[MOST_FEATURE_EXTENSIONS];
    uint32_t extension_count;
} feature_request;

/* Asks for what the device's binding needs, and for the shader features that it offers, which it
 * notes in the device. */
bool features_request(gpu_device *device, VkPhysicalDevice physical, feature_request *request,
                      failure *why);

/* FAILURE_UNSUPPORTED, with the feature's name, if the shader uses one that the device lacks. */
bool features_check(const gpu_device *device, const embedded_file *shader, failure *why);

bool shader_uses_images(const embedded_file *shader);

#endif
