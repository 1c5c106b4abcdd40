#include "gpu/memory.h"

#define COPY_USAGE (VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT)
#define LANE_USAGE                                                                           \
    (COPY_USAGE | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | \
     VK_BUFFER_USAGE_VERTEX_BUFFER_BIT)

/* Small enough for a crowded heap to find room. A larger lane has a block to itself. */
enum { BLOCK_BYTES = 256 << 20 };

typedef struct {
    VkMemoryPropertyFlags wanted, needed;
} memory_kind;

/* The first allowed type with all that is wanted, or failing that with all that is needed. */
static uint32_t memory_type(const gpu_device *device, uint32_t allowed, memory_kind kind) {
    const VkMemoryPropertyFlags choices[] = {kind.wanted | kind.needed, kind.needed};
    for (size_t choice = 0; choice < COUNT_OF(choices); choice++)
        for (uint32_t type = 0; type < device->memory.memoryTypeCount; type++)
            if ((allowed >> type & 1) && (device->memory.memoryTypes[type].propertyFlags &
                                          choices[choice]) == choices[choice])
                return type;
    return VK_MAX_MEMORY_TYPES;
}

static bool allocate_memory(const gpu_device *device, VkMemoryRequirements needs, memory_kind kind,
                            VkDeviceMemory *made, failure *why) {
    static const VkMemoryAllocateFlagsInfo addressed = {
        VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo request = {
        VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = device->binding == GPU_BIND_ADDRESSES ? &addressed : NULL,
        .allocationSize = needs.size,
        .memoryTypeIndex = memory_type(device, needs.memoryTypeBits, kind)};
    if (request.memoryTypeIndex == VK_MAX_MEMORY_TYPES)
        return FAIL(why, FAILURE_DEVICE, "the device offers no memory type for a buffer");
    VkDeviceMemory memory = VK_NULL_HANDLE; /* a call that fails may leave anything here */
    if (!VK_TRY_ON(device, vkAllocateMemory, device->handle, &request, NULL, &memory))
        return false;
    *made = memory;
    return true;
}

bool local_memory_allocate(const gpu_device *device, VkMemoryRequirements needs,
                           VkDeviceMemory *made, failure *why) {
    return allocate_memory(device, needs,
                           (memory_kind){.wanted = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}, made, why);
}

/* `name` labels the buffer for debuggers. */
static bool create_buffer(const gpu_device *device, const VkBufferCreateInfo *info,
                          const char *name, VkBuffer *made, VkMemoryRequirements *needs,
                          failure *why) {
    VkBuffer handle = VK_NULL_HANDLE;
    if (!VK_TRY_ON(device, vkCreateBuffer, device->handle, info, NULL, &handle))
        return false;
    *made = handle;
    device->vk.vkGetBufferMemoryRequirements(device->handle, handle, needs);
    const VkDebugUtilsObjectNameInfoEXT label = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, .objectType = VK_OBJECT_TYPE_BUFFER,
        .objectHandle = (uint64_t)handle, .pObjectName = name};
    if (device->instance->has_labels)
        device->instance->vk.vkSetDebugUtilsObjectNameEXT(device->handle, &label);
    return true;
}

static bool create_lane_buffer(const gpu_device *device, const lane *source, VkBuffer *made,
                               VkMemoryRequirements *needs, failure *why) {
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = lane_bytes(source),
                                     .usage = LANE_USAGE,
                                     .sharingMode = device->family_count > 1
                                                        ? VK_SHARING_MODE_CONCURRENT
                                                        : VK_SHARING_MODE_EXCLUSIVE,
                                     .queueFamilyIndexCount = device->family_count,
                                     .pQueueFamilyIndices = device->families};
    return create_buffer(device, &info, source->name, made, needs, why) &&
           (needs->size <= device->largest_allocation ||
            FAIL(why, FAILURE_UNSUPPORTED, "maxMemoryAllocationSize is %llu; %s needs %llu",
                 (unsigned long long)device->largest_allocation, source->name,
                 (unsigned long long)needs->size));
}

/* The buffers from `first` on, which have their places in a block that is not yet allocated. */
typedef struct {
    size_t first;
    VkMemoryRequirements needs;
    VkDeviceSize offsets[MAX_LANES];
} block_layout;

/* Widens `needs` to what that buffer needs too. */
static bool create_span(const gpu_device *device, VkBuffer *made, VkMemoryRequirements *needs,
                        failure *why) {
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = needs->size,
                               .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    if (device->binding == GPU_BIND_ADDRESSES)
        info.usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    const uint32_t allowed = needs->memoryTypeBits;
    const bool good = create_buffer(device, &info, "lanes", made, needs, why);
    needs->memoryTypeBits &= allowed;
    return good;
}

static bool bind_block(const gpu_device *device, lane_buffers *made, block_layout *block,
                       size_t end, failure *why) {
    VkBuffer *span = &made->spans[made->block_count];
    VkDeviceMemory *memory = &made->blocks[made->block_count++];
    bool good =
        (device->binding == GPU_BIND_PLAIN || create_span(device, span, &block->needs, why)) &&
        local_memory_allocate(device, block->needs, memory, why) &&
        (!*span || VK_TRY_ON(device, vkBindBufferMemory, device->handle, *span, *memory, 0));
    for (; good && block->first < end; block->first++) {
        made->places[block->first].block = *span;
        made->places[block->first].offset = block->offsets[block->first];
        good = !made->handles[block->first] ||
               VK_TRY_ON(device, vkBindBufferMemory, device->handle, made->handles[block->first],
                         *memory, block->offsets[block->first]);
    }
    return good;
}

bool lane_buffers_create(const gpu_device *device, lane_buffers *made, const plan *source,
                         lane_set chosen, failure *why) {
    const VkDeviceSize limit =
        device->largest_allocation < BLOCK_BYTES ? device->largest_allocation : BLOCK_BYTES;
    block_layout block = {0};
    for (size_t i = 0; i < source->lane_count; i++) {
        if (!lane_set_has(&chosen, i))
            continue;
        VkMemoryRequirements needs;
        if (!create_lane_buffer(device, &source->lanes[i], &made->handles[i], &needs, why))
            return false;
        VkDeviceSize offset =
            (block.needs.size + needs.alignment - 1) / needs.alignment * needs.alignment;
        if (offset && offset + needs.size > limit) {
            if (!bind_block(device, made, &block, i, why))
                return false;
            offset = 0;
        }
        block.offsets[i] = offset;
        block.needs = needs; /* buffers of one usage are promised the same memory types */
        block.needs.size += offset;
    }
    return !block.needs.size || bind_block(device, made, &block, source->lane_count, why);
}

void lane_buffers_release(const gpu_device *device, lane_buffers *target) {
    for (size_t i = 0; i < COUNT_OF(target->handles); i++)
        if (target->handles[i])
            device->vk.vkDestroyBuffer(device->handle, target->handles[i], NULL);
    for (size_t i = 0; i < target->block_count; i++) {
        device->vk.vkDestroyBuffer(device->handle, target->spans[i], NULL);
        device->vk.vkFreeMemory(device->handle, target->blocks[i], NULL);
    }
}

bool staging_create(const gpu_device *device, staging_buffer *made, VkDeviceSize size,
                    failure *why) {
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                               .usage = COPY_USAGE};
    if (device->binding == GPU_BIND_ADDRESSES) /* one of them holds the lanes' addresses */
        info.usage |= VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    const memory_kind kind = {VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
                              VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                  VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
    VkMemoryRequirements needs;
    if (!create_buffer(device, &info, "staging", &made->handle, &needs, why) ||
        !allocate_memory(device, needs, kind, &made->memory, why) ||
        !VK_TRY_ON(device, vkBindBufferMemory, device->handle, made->handle, made->memory, 0) ||
        !VK_TRY_ON(device, vkMapMemory, device->handle, made->memory, 0, VK_WHOLE_SIZE, 0,
                   (void **)&made->mapped))
        return false;
    made->size = size;
    return true;
}

void staging_release(const gpu_device *device, staging_buffer *target) {
    device->vk.vkDestroyBuffer(device->handle, target->handle, NULL);
    device->vk.vkFreeMemory(device->handle, target->memory, NULL);
    *target = (staging_buffer){0};
}
