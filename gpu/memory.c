#include "gpu/memory.h"

#define LANE_USAGE (VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT)

/* The first allowed type with all of `wanted`, or failing that with all of `needed`. */
static uint32_t memory_type(const gpu_device *device, uint32_t allowed,
                            VkMemoryPropertyFlags wanted, VkMemoryPropertyFlags needed) {
    const VkMemoryPropertyFlags choices[] = {wanted | needed, needed};
    for (size_t choice = 0; choice < COUNT_OF(choices); choice++)
        for (uint32_t type = 0; type < device->memory.memoryTypeCount; type++)
            if ((allowed >> type & 1) && (device->memory.memoryTypes[type].propertyFlags &
                                          choices[choice]) == choices[choice])
                return type;
    return VK_MAX_MEMORY_TYPES;
}

bool buffer_create(const gpu_device *device, buffer *made, VkDeviceSize size, bool staging,
                   const char *name, failure *why) {
    *made = (buffer){0};
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                              VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                              (staging ? 0 : LANE_USAGE)};
    if (!VK_TRY_ON(device, vkCreateBuffer, device->handle, &info, NULL, &made->handle))
        return false;
    VkMemoryRequirements needs;
    device->vk.vkGetBufferMemoryRequirements(device->handle, made->handle, &needs);
    const uint32_t type =
        staging ? memory_type(device, needs.memoryTypeBits, VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
                              VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                  VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
                : memory_type(device, needs.memoryTypeBits, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0);
    if (type == VK_MAX_MEMORY_TYPES)
        return FAIL(why, FAILURE_DEVICE, "the device offers no memory type for %s", name);
    const VkMemoryAllocateInfo request = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                          .allocationSize = needs.size, .memoryTypeIndex = type};
    if (!VK_TRY_ON(device, vkAllocateMemory, device->handle, &request, NULL, &made->memory) ||
        !VK_TRY_ON(device, vkBindBufferMemory, device->handle, made->handle, made->memory, 0) ||
        (staging && !VK_TRY_ON(device, vkMapMemory, device->handle, made->memory, 0, VK_WHOLE_SIZE,
                               0, (void **)&made->mapped)))
        return false;
    made->size = size;
    const VkDebugUtilsObjectNameInfoEXT label = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, .objectType = VK_OBJECT_TYPE_BUFFER,
        .objectHandle = (uint64_t)made->handle, .pObjectName = name};
    if (device->instance->has_labels)
        vkSetDebugUtilsObjectNameEXT(device->handle, &label);
    return true;
}

void buffer_release(const gpu_device *device, buffer *target) {
    device->vk.vkDestroyBuffer(device->handle, target->handle, NULL);
    device->vk.vkFreeMemory(device->handle, target->memory, NULL);
    *target = (buffer){0};
}
