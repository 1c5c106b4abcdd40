/* What the loader and the validation layer have to say. */
#include "gpu/context.h"

#include "core/text.h"

#include <stdio.h>
#include <string.h>

#define WARNINGS_AND_ERRORS                            \
    (VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | \
     VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT)

static bool starts_with(const char *whole, const char *start) {
    return whole && strncmp(whole, start, strlen(start)) == 0;
}

/* The layer also warns of its own settings, as under GPU-assisted validation. */
static VKAPI_ATTR VkBool32 VKAPI_CALL on_validation(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *context) {
    (void)types;
    gpu_instance *instance = context;
    const bool is_breach = severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT ||
                           starts_with(data->pMessageIdName, "VUID-") ||
                           starts_with(data->pMessageIdName, "SYNC-");
    if (is_breach && !instance->objection.code)
        failure_set(&instance->objection, FAILURE_VALIDATION, "validation: %s: %s",
                    data->pMessageIdName ? data->pMessageIdName : "error", data->pMessage);
    return VK_FALSE;
}

/* The loader has no code for a driver that it passes over. It reports a library that does not load
 * as an error, and a manifest that it cannot use as a warning that names the "ICD JSON". */
static VKAPI_ATTR VkBool32 VKAPI_CALL on_loader(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                VkDebugUtilsMessageTypeFlagsEXT types,
                                                const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                void *context) {
    (void)types;
    char *complaint = ((gpu_instance *)context)->loader_complaint;
    const bool is_error = severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT &&
                          !text_mentions(data->pMessage, "layer");
    const size_t length = strlen(complaint);
    if (starts_with(data->pMessageIdName, "Loader") && !strstr(complaint, data->pMessage) &&
        (is_error || strstr(data->pMessage, "ICD JSON")))
        snprintf(complaint + length, LOADER_COMPLAINT_SIZE - length, "%s%s", length ? "; " : "",
                 data->pMessage);
    return VK_FALSE;
}

VkDebugUtilsMessengerCreateInfoEXT loader_listener(gpu_instance *instance) {
    return (VkDebugUtilsMessengerCreateInfoEXT){
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = WARNINGS_AND_ERRORS,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT, .pfnUserCallback = on_loader,
        .pUserData = instance};
}

VkDebugUtilsMessengerCreateInfoEXT validation_listener(gpu_instance *instance) {
    return (VkDebugUtilsMessengerCreateInfoEXT){
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = WARNINGS_AND_ERRORS,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = on_validation, .pUserData = instance};
}

/* VK_EXT_layer_settings, which Debian 12's headers lack. A layer that is older skips it. */
enum { LAYER_SETTINGS_STRUCTURE_TYPE = 1000496000, LAYER_SETTING_BOOL32 = 0 };

typedef struct {
    const char *layer, *name;
    int32_t type;
    uint32_t value_count;
    const void *values;
} layer_setting;

typedef struct {
    int32_t structure_type;
    const void *next;
    uint32_t count;
    const layer_setting *settings;
} layer_settings;

const void *validation_settings(void) {
    /* Without it, layers since mid-2024 take no note of what shaders read and write. */
    static const VkBool32 on = VK_TRUE;
    static const layer_setting heuristic = {VALIDATION_LAYER, "syncval_shader_accesses_heuristic",
                                            LAYER_SETTING_BOOL32, 1, &on};
    static const layer_settings settings = {LAYER_SETTINGS_STRUCTURE_TYPE, NULL, 1, &heuristic};
    static const VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    static const VkValidationFeaturesEXT features = {
        VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, &settings, .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronization};
    return &features;
}

bool vulkan_validated(gpu_instance *instance, failure *why) {
    if (!instance->objection.code)
        return true;
    *why = instance->objection;
    instance->objection.code = FAILURE_NONE;
    return false;
}

const char *gpu_loader_complaint(const gpu_instance *instance) {
    return instance->loader_complaint;
}
