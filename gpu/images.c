/* The scratch images of a stage that declares any. core/image_layout.h describes them. */
#include "gpu/backend.h"

static const VkFormat formats[SCRATCH_IMAGES] = {VK_FORMAT_R32_UINT, VK_FORMAT_R8G8B8A8_SINT};
static const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static bool create_image(const gpu_device *device, VkFormat format, scratch_image *made,
                         failure *why) {
    const VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = format,
                                     .extent = {GROUP_SIZE, SCRATCH_IMAGE_ROWS, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .tiling = VK_IMAGE_TILING_OPTIMAL,
                                     .usage = VK_IMAGE_USAGE_STORAGE_BIT};
    if (!VK_TRY_ON(device, vkCreateImage, device->handle, &image, NULL, &made->handle))
        return false;
    VkMemoryRequirements needs;
    device->vk.vkGetImageMemoryRequirements(device->handle, made->handle, &needs);
    const VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = made->handle, .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = format, .subresourceRange = whole};
    return local_memory_allocate(device, needs, &made->memory, why) &&
           VK_TRY_ON(device, vkBindImageMemory, device->handle, made->handle, made->memory, 0) &&
           VK_TRY_ON(device, vkCreateImageView, device->handle, &view, NULL, &made->view);
}

/* The change of layout goes ahead of the first job, in its submission. */
static bool add_image(gpu_backend *self, size_t index, failure *why) {
    scratch_image *made = &self->images[index];
    if (!create_image(self->device, formats[index], made, why) || !submission_open(self, 0, 0, why))
        return false;
    const VkImageMemoryBarrier change = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                         .dstAccessMask =
                                             VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT,
                                         .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                         .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .image = made->handle,
                                         .subresourceRange = whole};
    self->device->vk.vkCmdPipelineBarrier(self->open->commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                                          VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 0, NULL, 0, NULL,
                                          1, &change);
    return true;
}

bool images_bind(gpu_backend *self, VkDescriptorSet set, failure *why) {
    for (uint32_t i = 0; i < SCRATCH_IMAGES; i++) {
        if (!self->images[i].handle && !add_image(self, i, why))
            return false;
        const VkDescriptorImageInfo image = {.imageView = self->images[i].view,
                                             .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
        const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            .dstSet = set,
                                            .dstBinding = SCRATCH_IMAGE_BINDING + i,
                                            .descriptorCount = 1,
                                            .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                                            .pImageInfo = &image};
        self->device->vk.vkUpdateDescriptorSets(self->device->handle, 1, &write, 0, NULL);
    }
    return true;
}

void images_release(gpu_backend *self) {
    const gpu_device *device = self->device;
    for (size_t i = 0; i < SCRATCH_IMAGES; i++) {
        device->vk.vkDestroyImageView(device->handle, self->images[i].view, NULL);
        device->vk.vkDestroyImage(device->handle, self->images[i].handle, NULL);
        device->vk.vkFreeMemory(device->handle, self->images[i].memory, NULL);
    }
}
