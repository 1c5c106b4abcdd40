#define VOLK_IMPLEMENTATION
#include "own_device_renderer.h"

/* The build makes these from the shaders. */
#include <own_device_frag.h>
#include <own_device_vert.h>

#define FORMAT VK_FORMAT_R8G8B8A8_UNORM
enum { WIDTH = 1024, HEIGHT = 512, PIXEL_BYTES = 4, COLOUR_BYTES = 3 };

struct renderer {
    graphics own;
    VkImage image;
    VkImageView view;
    VkBuffer picture; /* the image's copy, in place of a window */
    VkDeviceMemory image_memory, picture_memory;
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
};

static VkDeviceMemory allocate(const graphics *own, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(own->physical, &offered);
    uint32_t type = 0; /* Vulkan promises one for both of the kinds that are asked for */
    while (!(needs.memoryTypeBits >> type & 1) ||
           (offered.memoryTypes[type].propertyFlags & flags) != flags)
        type++;
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size, .memoryTypeIndex = type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    CHECK(vkAllocateMemory(own->device, &info, NULL, &memory));
    return memory;
}

static void create_images(renderer *self) {
    VkDevice device = self->own.device;
    VkMemoryRequirements needs;
    const VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = FORMAT,
                                     .extent = {WIDTH, HEIGHT, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = 1,
                                     .samples = VK_SAMPLE_COUNT_1_BIT,
                                     .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                              VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    CHECK(vkCreateImage(device, &image, NULL, &self->image));
    vkGetImageMemoryRequirements(device, self->image, &needs);
    self->image_memory = allocate(&self->own, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    CHECK(vkBindImageMemory(device, self->image, self->image_memory, 0));
    const VkImageViewCreateInfo view = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = self->image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = FORMAT,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1}};
    CHECK(vkCreateImageView(device, &view, NULL, &self->view));

    const VkBufferCreateInfo buffer = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .size = (VkDeviceSize)WIDTH * HEIGHT * PIXEL_BYTES,
                                       .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    CHECK(vkCreateBuffer(device, &buffer, NULL, &self->picture));
    vkGetBufferMemoryRequirements(device, self->picture, &needs);
    self->picture_memory =
        allocate(&self->own, needs,
                 VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    CHECK(vkBindBufferMemory(device, self->picture, self->picture_memory, 0));
}

static void create_pass(renderer *self) {
    const VkAttachmentDescription colour = {.format = FORMAT,
                                            .samples = VK_SAMPLE_COUNT_1_BIT,
                                            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                            .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};
    const VkAttachmentReference target = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &target};
    const VkSubpassDependency before_copy = {.dstSubpass = VK_SUBPASS_EXTERNAL,
                                             .srcStageMask =
                                                 VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                             .dstStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
                                             .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                             .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT};
    const VkRenderPassCreateInfo pass = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = 1,
                                         .pAttachments = &colour,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = 1,
                                         .pDependencies = &before_copy};
    CHECK(vkCreateRenderPass(self->own.device, &pass, NULL, &self->pass));
    const VkFramebufferCreateInfo framebuffer = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                 .renderPass = self->pass,
                                                 .attachmentCount = 1,
                                                 .pAttachments = &self->view,
                                                 .width = WIDTH,
                                                 .height = HEIGHT,
                                                 .layers = 1};
    CHECK(vkCreateFramebuffer(self->own.device, &framebuffer, NULL, &self->framebuffer));
}

static VkPipelineShaderStageCreateInfo load_shader(VkDevice device, VkShaderStageFlagBits stage,
                                                   const uint32_t *code, size_t bytes) {
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = bytes, .pCode = code};
    VkPipelineShaderStageCreateInfo loaded = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = stage, .pName = "main"};
    CHECK(vkCreateShaderModule(device, &info, NULL, &loaded.module));
    return loaded;
}

static void create_pipeline(renderer *self) {
    VkDevice device = self->own.device;
    const VkPushConstantRange extent = {VK_SHADER_STAGE_VERTEX_BIT, 0, 2 * sizeof(float)};
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &extent};
    CHECK(vkCreatePipelineLayout(device, &layout, NULL, &self->layout));

    VkVertexInputBindingDescription bindings[BINDING_COUNT];
    VkVertexInputAttributeDescription attributes[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        bindings[i] = (VkVertexInputBindingDescription){i, .stride = sizeof(float)};
        attributes[i] = (VkVertexInputAttributeDescription){
            i, i, .format = i == BINDING_STATUS ? VK_FORMAT_R32_UINT : VK_FORMAT_R32_SFLOAT};
    }
    const VkPipelineShaderStageCreateInfo stages[] = {
        load_shader(device, VK_SHADER_STAGE_VERTEX_BIT, own_device_vert, sizeof own_device_vert),
        load_shader(device, VK_SHADER_STAGE_FRAGMENT_BIT, own_device_frag, sizeof own_device_frag)};
    const VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = BINDING_COUNT, .pVertexBindingDescriptions = bindings,
        .vertexAttributeDescriptionCount = BINDING_COUNT,
        .pVertexAttributeDescriptions = attributes};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .pViewports = &(VkViewport){.width = WIDTH, .height = HEIGHT, .maxDepth = 1},
        .scissorCount = 1, .pScissors = &(VkRect2D){.extent = {WIDTH, HEIGHT}}};
    const VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState opaque = {.colorWriteMask = VK_COLOR_COMPONENT_R_BIT |
                                                                          VK_COLOR_COMPONENT_G_BIT |
                                                                          VK_COLOR_COMPONENT_B_BIT};
    const VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
        .pAttachments = &opaque};
    const VkGraphicsPipelineCreateInfo pipeline = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                   .stageCount = 2,
                                                   .pStages = stages,
                                                   .pVertexInputState = &input,
                                                   .pInputAssemblyState = &assembly,
                                                   .pViewportState = &viewport,
                                                   .pRasterizationState = &raster,
                                                   .pMultisampleState = &samples,
                                                   .pColorBlendState = &blend,
                                                   .layout = self->layout,
                                                   .renderPass = self->pass};
    CHECK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &pipeline, NULL, &self->pipeline));
    vkDestroyShaderModule(device, stages[0].module, NULL);
    vkDestroyShaderModule(device, stages[1].module, NULL);
}

/* Once, for every frame: the buffers and the ranges never change. */
static void record(renderer *self, const vertices *points) {
    const VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = self->own.family};
    CHECK(vkCreateCommandPool(self->own.device, &pool, NULL, &self->pool));
    const VkCommandBufferAllocateInfo request = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                 .commandPool = self->pool,
                                                 .commandBufferCount = 1};
    CHECK(vkAllocateCommandBuffers(self->own.device, &request, &self->commands));
    VkCommandBuffer commands = self->commands;
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CHECK(vkBeginCommandBuffer(commands, &begin));

    const VkClearValue black = {.color.float32 = {0, 0, 0, 1}};
    const VkRenderPassBeginInfo pass = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = self->pass,
                                        .framebuffer = self->framebuffer,
                                        .renderArea.extent = {WIDTH, HEIGHT},
                                        .clearValueCount = 1,
                                        .pClearValues = &black};
    vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->pipeline);
    vkCmdPushConstants(commands, self->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof points->extent,
                       points->extent);
    vkCmdBindVertexBuffers(commands, 0, BINDING_COUNT, points->buffers, points->offsets);
    for (int i = 0; i < MOST_RANGES && points->count[i]; i++)
        vkCmdDraw(commands, points->count[i], 1, points->first[i], 0);
    vkCmdEndRenderPass(commands);

    const VkBufferImageCopy whole = {
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageExtent = {WIDTH, HEIGHT, 1}};
    vkCmdCopyImageToBuffer(commands, self->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           self->picture, 1, &whole);
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                     VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &to_host, 0, NULL, 0, NULL);
    CHECK(vkEndCommandBuffer(commands));
}

renderer *renderer_create(const graphics *own, const vertices *points) {
    renderer *self = calloc(1, sizeof *self);
    CHECK(self ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY);
    self->own = *own;
    create_images(self);
    create_pass(self);
    create_pipeline(self);
    record(self, points);
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                     .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    CHECK(vkCreateFence(own->device, &fence, NULL, &self->fence));
    return self;
}

static void wait_for_frame(const renderer *self) {
    CHECK(vkWaitForFences(self->own.device, 1, &self->fence, VK_TRUE, UINT64_MAX));
}

void renderer_draw(renderer *self) {
    wait_for_frame(self);
    CHECK(vkResetFences(self->own.device, 1, &self->fence));
    const VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                 .pCommandBuffers = &self->commands};
    CHECK(vkQueueSubmit(self->own.queue, 1, &submit, self->fence));
}

void renderer_save(renderer *self, const char *path) {
    wait_for_frame(self);
    void *pixels = NULL;
    CHECK(vkMapMemory(self->own.device, self->picture_memory, 0, VK_WHOLE_SIZE, 0, &pixels));
    FILE *file = fopen(path, "wb");
    bool good = file && fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT) > 0;
    for (size_t i = 0; good && i < (size_t)WIDTH * HEIGHT; i++)
        good = fwrite((const char *)pixels + i * PIXEL_BYTES, COLOUR_BYTES, 1, file) == 1;
    if (!file || fclose(file) != 0 || !good) {
        perror(path);
        exit(1);
    }
    vkUnmapMemory(self->own.device, self->picture_memory);
}

void renderer_destroy(renderer *self) {
    VkDevice device = self->own.device;
    wait_for_frame(self);
    vkDestroyFence(device, self->fence, NULL);
    vkDestroyCommandPool(device, self->pool, NULL);
    vkDestroyPipeline(device, self->pipeline, NULL);
    vkDestroyPipelineLayout(device, self->layout, NULL);
    vkDestroyFramebuffer(device, self->framebuffer, NULL);
    vkDestroyRenderPass(device, self->pass, NULL);
    vkDestroyImageView(device, self->view, NULL);
    vkDestroyImage(device, self->image, NULL);
    vkDestroyBuffer(device, self->picture, NULL);
    vkFreeMemory(device, self->image_memory, NULL);
    vkFreeMemory(device, self->picture_memory, NULL);
    free(self);
}
