#include "gpu/features.h"

#include "gpu/spirv.h"

enum { AT_CAPABILITY = 1, AT_STORAGE_CLASS = 3, INITIALIZED_VARIABLE_WORDS = 5 };

/* The subgroup operations have their own bits, which are below all of these. */
enum {
    FEATURE_INT8 = 1 << 16,
    FEATURE_INT16 = 1 << 17,
    FEATURE_INT64 = 1 << 18,
    FEATURE_ZEROING = 1 << 19,
    FEATURE_ADDRESSES = 1 << 20,
    FEATURE_IMAGES = 1 << 21, /* which every device has */
};

#define SUBGROUP(name) VK_SUBGROUP_FEATURE_##name##_BIT, "VK_SUBGROUP_FEATURE_" #name "_BIT"
static const struct {
    uint32_t bit;
    const char *name;
    SpvCapability capability;
} features[] = {
    {FEATURE_INT8, "shaderInt8", SpvCapabilityInt8},
    {FEATURE_INT16, "shaderInt16", SpvCapabilityInt16},
    {FEATURE_INT64, "shaderInt64", SpvCapabilityInt64},
    {FEATURE_ZEROING, "shaderZeroInitializeWorkgroupMemory", SpvCapabilityMax},
    {FEATURE_ADDRESSES, "bufferDeviceAddress", SpvCapabilityPhysicalStorageBufferAddresses},
    {SUBGROUP(VOTE), SpvCapabilityGroupNonUniformVote},
    {SUBGROUP(ARITHMETIC), SpvCapabilityGroupNonUniformArithmetic},
    {SUBGROUP(BALLOT), SpvCapabilityGroupNonUniformBallot},
    {SUBGROUP(SHUFFLE), SpvCapabilityGroupNonUniformShuffle},
};

static uint32_t features_of(const embedded_file *shader) {
    const spirv_module module = {shader->data, shader->size / sizeof(uint32_t)};
    uint32_t used = 0;
    FOR_EACH_INSTRUCTION (at, module) {
        const uint32_t *words = module.words + at;
        for (size_t i = 0; *words == spirv_first_word(SpvOpCapability, 2) && i < COUNT_OF(features);
             i++)
            used |= words[AT_CAPABILITY] == features[i].capability ? features[i].bit : 0;
        if (*words == spirv_first_word(SpvOpVariable, INITIALIZED_VARIABLE_WORDS) &&
            words[AT_STORAGE_CLASS] == SpvStorageClassWorkgroup)
            used |= FEATURE_ZEROING;
        if (spirv_opcode(*words) == SpvOpTypeImage)
            used |= FEATURE_IMAGES;
    }
    return used;
}

bool shader_uses_images(const embedded_file *shader) {
    return features_of(shader) & FEATURE_IMAGES;
}

bool gpu_shader_is_basic(const embedded_file *shaders, const char *stage_name, math_mode math) {
    failure unknown;
    const embedded_file *shader = shader_find(shaders, stage_name, math, &unknown);
    return shader && !features_of(shader);
}

bool features_check(const gpu_device *device, const embedded_file *shader, failure *why) {
    const uint32_t lacking =
        features_of(shader) & ~(device->features | device->description->subgroup_operations);
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (lacking & features[i].bit)
            return FAIL(why, FAILURE_UNSUPPORTED, "the device lacks %s, which %s needs",
                        features[i].name, shader->name);
    return true;
}

/* Puts an extension's features into the chain, if the device has the extension. */
static void link_features(const gpu_device *device, VkPhysicalDevice physical, const char *name,
                          void *part, feature_request *request) {
    if (!vulkan_has_extension(device->instance, physical, name))
        return;
    memcpy((char *)part + offsetof(VkBaseOutStructure, pNext), (void *)&request->chain,
           sizeof request->chain);
    request->chain = part;
    request->extensions[request->extension_count++] = name;
}

bool features_request(gpu_device *device, VkPhysicalDevice physical, feature_request *request,
                      failure *why) {
    *request = (feature_request){
        .narrow.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES,
        .zeroing.sType =
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ZERO_INITIALIZE_WORKGROUP_MEMORY_FEATURES,
        .addresses.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES};
    link_features(device, physical, VK_KHR_SHADER_FLOAT16_INT8_EXTENSION_NAME, &request->narrow,
                  request);
    link_features(device, physical, VK_KHR_ZERO_INITIALIZE_WORKGROUP_MEMORY_EXTENSION_NAME,
                  &request->zeroing, request);
    if (device->binding == GPU_BIND_ADDRESSES)
        link_features(device, physical, VK_KHR_BUFFER_DEVICE_ADDRESS_EXTENSION_NAME,
                      &request->addresses, request);
    VkPhysicalDeviceFeatures2 offered = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                         .pNext = request->chain};
    device->instance->vk.vkGetPhysicalDeviceFeatures2(physical, &offered);

    request->core.shaderInt16 = offered.features.shaderInt16;
    request->core.shaderInt64 = offered.features.shaderInt64;
    request->core.robustBufferAccess = device->binding == GPU_BIND_ROBUST;
    request->narrow.shaderFloat16 = VK_FALSE;
    request->addresses.bufferDeviceAddressCaptureReplay = VK_FALSE;
    request->addresses.bufferDeviceAddressMultiDevice = VK_FALSE;
    device->features =
        (request->narrow.shaderInt8 ? FEATURE_INT8 : 0u) |
        (request->core.shaderInt16 ? FEATURE_INT16 : 0u) |
        (request->core.shaderInt64 ? FEATURE_INT64 : 0u) |
        (request->zeroing.shaderZeroInitializeWorkgroupMemory ? FEATURE_ZEROING : 0u) |
        (request->addresses.bufferDeviceAddress ? FEATURE_ADDRESSES : 0u);

    if (device->binding == GPU_BIND_ROBUST && !offered.features.robustBufferAccess)
        return FAIL(why, FAILURE_UNSUPPORTED, "the device lacks robustBufferAccess");
    return device->binding != GPU_BIND_ADDRESSES || request->addresses.bufferDeviceAddress ||
           FAIL(why, FAILURE_UNSUPPORTED, "the device lacks bufferDeviceAddress");
}
