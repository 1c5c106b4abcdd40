/* A clean run under --validate means something only if the layer is really listening. */
#include "tests/support/support.h"

#include "gpu/backend.h"

/* It goes with the back end, and is never submitted. */
static VkCommandBuffer spare_commands(gpu_backend *self) {
    const gpu_device *device = self->device;
    failure why;
    cr_assert(submission_open(self, 0, 0, &why), "%s", why.message);
    const VkCommandBufferAllocateInfo request = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                 .commandPool = self->open->pool,
                                                 .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    cr_assert_eq(device->vk.vkAllocateCommandBuffers(device->handle, &request, &commands),
                 VK_SUCCESS);
    cr_assert_eq(device->vk.vkBeginCommandBuffer(commands, &begin), VK_SUCCESS);
    return commands;
}

/* Records two fills of one lane, with no barrier between, and never submits them. Returns what the
 * next substep then says. */
static failure after_fills(bool validate, VkDeviceSize second_offset) {
    gpu_device *device = usual_device(validate);
    world *running = world_with(scene_from_text(small_scene), (world_options){.device = device});
    gpu_backend *self = (gpu_backend *)running->backend;
    VkCommandBuffer commands = spare_commands(self);
    const PFN_vkCmdFillBuffer fill = (PFN_vkCmdFillBuffer)device->instance->vk.vkGetDeviceProcAddr(
        device->handle, "vkCmdFillBuffer");
    fill(commands, self->lanes.handles[0], 0, 4, 0);
    fill(commands, self->lanes.handles[0], second_offset, 4, 0);
    cr_assert_eq(device->vk.vkEndCommandBuffer(commands), VK_SUCCESS);
    failure why = {0};
    const bool good = world_advance(running, 1, LANE_STATE, &why);
    cr_expect_eq(good, why.code == FAILURE_NONE);
    return why;
}

enum { SAME_WORD = 0, NEXT_WORD = 4, MISALIGNED = 10 };

Test(validation, correct_commands_pass) {
    const failure why = after_fills(true, NEXT_WORD);
    cr_expect_eq(why.code, FAILURE_NONE, "%s", why.message);
}

Test(validation, a_breach_of_valid_usage_fails_the_run) {
    const failure why = after_fills(true, MISALIGNED);
    cr_expect_eq(why.code, FAILURE_VALIDATION);
    expect_text(why.message, "VUID-vkCmdFillBuffer-dstOffset");
}

Test(validation, a_missing_barrier_fails_the_run_only_when_validation_is_asked_for) {
    const failure why = after_fills(true, SAME_WORD);
    cr_expect_eq(why.code, FAILURE_VALIDATION);
    expect_text(why.message, "SYNC-HAZARD-WRITE");
    cr_expect_eq(after_fills(false, SAME_WORD).code, FAILURE_NONE);
}

static void record_stage(const gpu_backend *self, VkCommandBuffer commands, const char *name) {
    size_t index = 0;
    while (strcmp(self->plan->dispatches[index].stage->name, name) != 0)
        index++;
    const device_functions *vk = &self->device->vk;
    const bound_dispatch *bound = &self->dispatches[index];
    const dispatch *call = &self->plan->dispatches[index];
    const push_constants constants = push_constants_of(plan_task(self->plan, index, 0));
    vk->vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, bound->pipeline->handle);
    vk->vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, bound->pipeline->layout,
                                0, 1, &bound->set, 0, NULL);
    vk->vkCmdPushConstants(commands, bound->pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                           push_constant_bytes(call->stage), &constants);
    vk->vkCmdDispatch(commands, 1, 1, 1);
}

/* A layer can watch fills and still take no note of what shaders read and write. */
Test(validation, a_missing_barrier_between_dispatches_fails_the_run) {
    gpu_device *device = usual_device(true);
    world *running = world_with(scene_from_text(small_scene), (world_options){.device = device});
    gpu_backend *self = (gpu_backend *)running->backend;
    VkCommandBuffer commands = spare_commands(self);
    record_stage(self, commands, "lab.accelerate");
    failure why = {0};
    cr_assert(vulkan_validated(device->instance, &why), "%s", why.message);
    record_stage(self, commands, "lab.gather");
    cr_assert_eq(device->vk.vkEndCommandBuffer(commands), VK_SUCCESS);
    cr_expect_not(vulkan_validated(device->instance, &why));
    expect_text(why.message, "SYNC-HAZARD-READ");
}

Test(validation, the_layers_advice_on_its_own_settings_fails_nothing) {
    const command_result result =
        shell("VK_KHRONOS_VALIDATION_GPUAV_ENABLE=1 "
              "VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_GPU_ASSISTED_EXT "
              "brisance conform math.stores --math exact --validate");
    expect_status(result, 0);
}

Test(validation, closing_a_device_finds_no_object_left) {
    failure why;
    gpu_instance *instance = gpu_instance_create(true, &why);
    gpu_device *device = instance ? gpu_device_open(instance, 0, &why) : NULL;
    cr_assert_not_null(device, "%s", why.message);
    world *running =
        world_create(scene_from_text(small_scene), (world_options){.device = device}, &why);
    cr_assert(running && world_advance(running, 8, LANE_ANY_KIND, &why), "%s", why.message);
    world_destroy(running);
    gpu_device_close(device);
    cr_expect(vulkan_validated(instance, &why), "%s", why.message);
    gpu_instance_destroy(instance);
}

Test(validation, without_the_layer_nothing_is_checked) {
    const command_result result = shell("mkdir none; VK_LAYER_PATH=none brisance run lab.chain "
                                        "--backend vulkan --validate --steps 1");
    expect_status(result, 3);
    expect_text(result.err, "vulkan-validationlayers");
}
