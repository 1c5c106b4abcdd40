/* brisance/vulkan.h, on a device that the test makes as a game would. */
#include <volk.h>

#include "brisance/vulkan.h"
#include "tests/support/support.h"

#include <math.h>
#include <pthread.h>

static brs_error told;
#define must(call) cr_assert(call, "%s", told.message)

static struct {
    brs_vulkan_options options;
    VkQueue queue;
    VkSemaphore gate; /* a timeline; while it is 0, the queue stands still behind close_gate() */
    int locks, held;
} game;

static void lock(void *context, uint32_t family, uint32_t index) {
    cr_expect(context == &game && family == 0 && index == 0 && game.held++ == 0);
    game.locks++;
}

static void unlock(void *context, uint32_t family, uint32_t index) {
    cr_expect(context == &game && family == 0 && index == 0 && game.held-- == 1);
}

static void start_game(void) {
    brs_vulkan_import own = {.api_version = VK_API_VERSION_1_2,
                             .lock_queue = lock,
                             .unlock_queue = unlock,
                             .queue_context = &game};
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = own.api_version};
    const VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &application};
    cr_assert(volkInitialize() == VK_SUCCESS &&
              vkCreateInstance(&instance, NULL, &own.instance) == VK_SUCCESS);
    volkLoadInstance(own.instance);
    own.get_proc_addr = vkGetInstanceProcAddr;
    uint32_t count = 1;
    cr_assert(vkEnumeratePhysicalDevices(own.instance, &count, &own.physical_device) >= 0);
    const VkDeviceQueueCreateInfo queues = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueCount = 1, .pQueuePriorities = &(float){1}};
    const VkPhysicalDeviceVulkan12Features features = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .timelineSemaphore = VK_TRUE};
    const VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features,
                                       .queueCreateInfoCount = 1, .pQueueCreateInfos = &queues};
    cr_assert_eq(vkCreateDevice(own.physical_device, &device, NULL, &own.device), VK_SUCCESS);
    vkGetDeviceQueue(own.device, 0, 0, &game.queue);
    const VkSemaphoreTypeCreateInfo timeline = {VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                                .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo gate = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                        .pNext = &timeline};
    cr_assert_eq(vkCreateSemaphore(own.device, &gate, NULL, &game.gate), VK_SUCCESS);
    game.options = brs_vulkan_default_options();
    game.options.import = own;
}

static void end_game(void) {
    vkDestroySemaphore(game.options.import.device, game.gate, NULL);
    vkDestroyDevice(game.options.import.device, NULL);
    vkDestroyInstance(game.options.import.instance, NULL);
}

static void close_gate(void) {
    const VkTimelineSemaphoreSubmitInfo value = {VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                                 .waitSemaphoreValueCount = 1,
                                                 .pWaitSemaphoreValues = &(uint64_t){1}};
    const VkSubmitInfo wait = {VK_STRUCTURE_TYPE_SUBMIT_INFO, &value, .waitSemaphoreCount = 1,
                               .pWaitSemaphores = &game.gate,
                               .pWaitDstStageMask =
                                   &(VkPipelineStageFlags){VK_PIPELINE_STAGE_ALL_COMMANDS_BIT}};
    cr_assert_eq(vkQueueSubmit(game.queue, 1, &wait, VK_NULL_HANDLE), VK_SUCCESS);
}

static void open_gate(void) {
    const VkSemaphoreSignalInfo signal = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO,
                                          .semaphore = game.gate, .value = 1};
    cr_assert_eq(vkSignalSemaphore(game.options.import.device, &signal), VK_SUCCESS);
}

/* With NULL it is on `ref`. */
static brs_world *small_world_on(brs_vulkan *vulkan) {
    brs_options options = brs_default_options();
    options.threads = 1;
    options.vulkan = vulkan;
    return brs_create_from_text(small_scene, &options, &told);
}

static brs_world *world_of_game(void) {
    brs_vulkan *vulkan = brs_vulkan_create(&game.options, &told);
    must(vulkan);
    brs_world *made = small_world_on(vulkan);
    must(made);
    brs_vulkan_destroy(vulkan);
    return made;
}

static uint64_t last_hash(brs_world *ended) {
    uint64_t hash = 0;
    must(brs_hash(ended, &hash, &told));
    brs_destroy(ended);
    return hash;
}

static const float spot[3] = {0.3F, 0.1F};

TestSuite(own_device, .init = start_game, .fini = end_game, .timeout = 300);

Test(own_device, steps_return_while_the_queue_stands_still_and_give_refs_bits) {
    enum { STEPS = 4, SUBSTEPS = 2 };
    brs_world *actual = world_of_game(), *expected = small_world_on(NULL);
    close_gate();
    must(brs_blast(actual, NULL, spot, 0.2F, 100, NULL, &told));
    for (int i = 0; i < STEPS; i++)
        must(brs_vulkan_step(actual, SUBSTEPS, &told));
    bool done = true;
    brs_vulkan_lane position;
    brs_event first;
    must(brs_vulkan_poll(actual, &done, &told));
    must(brs_vulkan_get_lane(actual, "lab.position", &position, &told));
    cr_expect(!done && !brs_get_event(actual, 0, &first));
    cr_expect_eq(brs_substeps(actual), STEPS * SUBSTEPS);

    open_gate();
    cr_assert_eq(vkQueueWaitIdle(game.queue), VK_SUCCESS);
    must(brs_vulkan_poll(actual, &done, &told));
    cr_expect(done && brs_get_event(actual, 0, &first));

    /* A command, and then the hash, each find a step running. */
    must(brs_vulkan_step(actual, SUBSTEPS, &told) &&
         brs_heat(actual, NULL, spot, 0.2F, 90, &told) && brs_vulkan_step(actual, SUBSTEPS, &told));
    must(brs_blast(expected, NULL, spot, 0.2F, 100, NULL, &told) &&
         brs_step(expected, (STEPS + 1) * SUBSTEPS, &told) &&
         brs_heat(expected, NULL, spot, 0.2F, 90, &told) && brs_step(expected, SUBSTEPS, &told));
    cr_expect_eq(last_hash(actual), last_hash(expected));
    cr_expect(game.locks >= STEPS + 2 && game.held == 0);
}

Test(own_device, a_checkpoint_takes_back_a_step_that_is_still_running) {
    enum { SUBSTEPS = 3 };
    brs_world *actual = world_of_game(), *expected = small_world_on(NULL);
    brs_checkpoint *saved = brs_checkpoint_create(actual, &told);
    must(saved && brs_vulkan_step(actual, SUBSTEPS, &told) &&
         brs_checkpoint_save(actual, saved, &told) && brs_vulkan_step(actual, 0, &told) &&
         brs_blast(actual, NULL, spot, 0.2F, 100, NULL, &told) &&
         brs_vulkan_step(actual, SUBSTEPS, &told) && brs_checkpoint_load(actual, saved, &told) &&
         brs_vulkan_step(actual, SUBSTEPS, &told));
    brs_checkpoint_destroy(saved);
    must(brs_step(expected, 2 * SUBSTEPS, &told) && brs_vulkan_wait(actual, &told));
    size_t count = 0;
    brs_event one, other;
    for (; brs_get_event(expected, count, &one); count++)
        cr_expect(brs_get_event(actual, count, &other) && one.time == other.time &&
                  strcmp(one.kind, other.kind) == 0);
    cr_expect_not(brs_get_event(actual, count, &other));
    cr_expect_eq(last_hash(actual), last_hash(expected));
}

Test(own_device, a_queue_that_never_moves_is_a_time_out_and_not_a_hang) {
    game.options.timeout = 3;
    brs_world *stuck = world_of_game();
    close_gate();
    must(brs_vulkan_step(stuck, 1, &told));
    cr_expect_not(brs_vulkan_wait(stuck, &told));
    cr_expect_eq(told.status, BRS_ERROR_DEVICE);
    expect_text(told.message, "has not finished a submit within 3 s");
    open_gate();
    cr_assert_eq(vkQueueWaitIdle(game.queue), VK_SUCCESS);
    cr_expect_not(brs_step(stuck, 1, &told), "its events are lost, so it must not go on");
    brs_destroy(stuck);
}

static void expect_refused(brs_vulkan_options options, const char *words) {
    cr_expect_null(brs_vulkan_create(&options, &told), "%s", words);
    cr_expect_eq(told.status, BRS_ERROR_INPUT);
    expect_text(told.message, words);
}

#define expect_refused_with(member, value, words)  \
    do {                                           \
        brs_vulkan_options changed = game.options; \
        changed.member = (value);                  \
        expect_refused(changed, words);            \
    } while (0)

Test(own_device, options_that_cannot_be_right_are_refused_by_name) {
    expect_refused_with(size, 0, "start from brs_vulkan_default_options()");
    expect_refused_with(timeout, (double)NAN, "timeout is");
    expect_refused_with(device, "0", "leave out either");
    expect_refused_with(import.device, VK_NULL_HANDLE, "import.device is NULL");
    expect_refused_with(import.get_proc_addr, NULL, "import.get_proc_addr is NULL");
    expect_refused_with(import.unlock_queue, NULL, "import.unlock_queue is NULL");
    expect_refused_with(import.device_extension_count, 1, "import.device_extensions is NULL");
    expect_refused_with(import.api_version, VK_API_VERSION_1_0, "api_version is 1.0");
    expect_refused_with(import.queue_family, 31, "no queue family 31");
    expect_refused_with(import.queue_index, 999, "queue_index is 999");
    game.options.import.other_families = (const uint32_t[]){0, 30};
    expect_refused_with(import.other_family_count, 2, "no queue family 30");
}

Test(own_device, a_lane_is_laid_out_as_on_the_host_and_ref_has_none) {
    brs_world *actual = world_of_game(), *expected = small_world_on(NULL);
    brs_vulkan_lane there;
    brs_lane here;
    must(brs_vulkan_get_lane(actual, "lab.position", &there, &told) &&
         brs_get_lane(expected, "lab.position", &here, &told));
    cr_expect(there.buffer && there.type == here.type && there.count == here.count &&
              there.components == here.components && there.stride == here.stride);
    cr_expect_geq(there.size, ((here.components - 1) * here.stride + here.count) * sizeof(float));
    cr_expect_not(brs_vulkan_get_lane(actual, "lab.positon", &there, &told));
    expect_text(told.message, "lab.position");
    cr_expect_not(brs_vulkan_step(expected, 1, &told));
    expect_text(told.message, "is on BRS_BACKEND_REF");
    cr_expect_eq(last_hash(actual), last_hash(expected));
}

enum { THREADS = 3, SUBSTEPS_A_THREAD = 12 };

static void *run_on(void *vulkan) {
    brs_options options = brs_default_options();
    options.vulkan = vulkan;
    brs_world *own = brs_create_from_text(small_scene, &options, NULL);
    for (int i = 0; own && i < SUBSTEPS_A_THREAD; i++)
        brs_vulkan_step(own, 1, NULL);
    return own;
}

Test(shared_device, worlds_on_several_threads_share_it_and_outlive_its_handle) {
    brs_vulkan *vulkan = brs_vulkan_create(NULL, &told);
    must(vulkan);
    pthread_t threads[THREADS];
    void *worlds[THREADS];
    for (int i = 0; i < THREADS; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, run_on, vulkan), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], &worlds[i]);
    brs_vulkan_destroy(vulkan);
    brs_world *alone = small_world_on(NULL);
    must(brs_step(alone, SUBSTEPS_A_THREAD, &told));
    const uint64_t expected = last_hash(alone);
    for (int i = 0; i < THREADS; i++)
        cr_expect_eq(last_hash(worlds[i]), expected);
}
