/* Turns a VkResult into a failure. */
#include "gpu/context.h"

#define ROW(result, code) \
    { result, code, #result }

static const struct {
    VkResult result;
    failure_code code;
    const char *name;
} results[] = {
    ROW(VK_ERROR_OUT_OF_HOST_MEMORY, FAILURE_MEMORY),
    ROW(VK_ERROR_OUT_OF_DEVICE_MEMORY, FAILURE_MEMORY),
    ROW(VK_ERROR_OUT_OF_POOL_MEMORY, FAILURE_MEMORY),
    ROW(VK_ERROR_MEMORY_MAP_FAILED, FAILURE_MEMORY),
    ROW(VK_ERROR_TOO_MANY_OBJECTS, FAILURE_MEMORY),
    ROW(VK_ERROR_DEVICE_LOST, FAILURE_DEVICE_LOST),
    ROW(VK_ERROR_INITIALIZATION_FAILED, FAILURE_DEVICE),
    ROW(VK_ERROR_EXTENSION_NOT_PRESENT, FAILURE_DEVICE),
    ROW(VK_ERROR_FEATURE_NOT_PRESENT, FAILURE_DEVICE),
    ROW(VK_ERROR_LAYER_NOT_PRESENT, FAILURE_DEVICE),
    ROW(VK_ERROR_INCOMPATIBLE_DRIVER, FAILURE_DEVICE),
    ROW(VK_ERROR_UNKNOWN, FAILURE_DEVICE),
};

bool vulkan_succeeded(VkResult result, const char *call, failure *why) {
    if (result >= VK_SUCCESS)
        return true;
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (results[i].result == result)
            return FAIL(why, results[i].code, "%s returned %s", call, results[i].name);
    return FAIL(why, FAILURE_DEVICE, "%s returned VkResult %d", call, result);
}
