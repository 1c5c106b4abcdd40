/* The host's use of a device: memory, staging, reused commands, and what worlds share. */
#include "tests/support/commands.h"

#include "engine/devices.h"
#include "gpu/backend.h"

static const char small_fireball[] =
    "fireball: {cells: [16, 12], fuel: [{center: [1, 1], radius: 0.5, particles: 100}]}";

static world *on(gpu_device *device, const char *source) {
    return world_with(scene_from_text(source), (world_options){.device = device});
}

static const gpu_backend *host_of(const world *source) {
    return (const gpu_backend *)source->backend;
}

static size_t largest_lane(const plan *source) {
    size_t largest = 0;
    for (size_t i = 0; i < source->lane_count; i++)
        largest = lane_bytes(&source->lanes[i]) > largest ? lane_bytes(&source->lanes[i]) : largest;
    return largest;
}

static PFN_vkAllocateMemory true_allocate;
static struct {
    size_t count;
    VkDeviceSize largest;
} allocations;

static VKAPI_ATTR VkResult VKAPI_CALL noting_allocate(VkDevice device,
                                                      const VkMemoryAllocateInfo *request,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkDeviceMemory *memory) {
    allocations.count++;
    if (request->allocationSize > allocations.largest)
        allocations.largest = request->allocationSize;
    return true_allocate(device, request, allocator, memory);
}

static gpu_device *watched_device(void) {
    gpu_device *device = usual_device(true);
    true_allocate = device->vk.vkAllocateMemory;
    device->vk.vkAllocateMemory = noting_allocate;
    return device;
}

Test(host, a_world_allocates_once_for_its_lanes_and_once_for_staging) {
    stepped(on(watched_device(), small_scene), 2);
    cr_expect_eq(allocations.count, 2);
}

Test(host, no_allocation_is_larger_than_the_device_allows) {
    enum { SUBSTEPS = 4, ROOM_FOR_PADDING = 4096 };
    gpu_device *device = watched_device();
    world *expected = stepped(world_from("%s", small_scene), SUBSTEPS);
    device->largest_allocation = largest_lane(&expected->plan) + ROOM_FOR_PADDING;
    world *actual = on(device, small_scene);
    cr_expect_gt(allocations.count, 2);
    cr_expect_lt(allocations.count, expected->plan.lane_count / 2);
    cr_expect_leq(allocations.largest, device->largest_allocation);
    cr_expect_eq(world_hash(stepped(actual, SUBSTEPS)), world_hash(expected));

    failure why;
    device->largest_allocation = largest_lane(&expected->plan) - 1;
    cr_expect_null(world_create(expected->scene, (world_options){.device = device}, &why));
    cr_expect_eq(why.code, FAILURE_UNSUPPORTED);
    expect_text(why.message, "maxMemoryAllocationSize");
}

static uint32_t pattern(size_t index, size_t word) {
    return (uint32_t)(word * 2654435761U + index + 1);
}

/* Gives every lane its pattern or zeros, and returns how many words had not had their pattern. */
static size_t refill(const plan *target, bool with_pattern) {
    size_t wrong = 0;
    for (size_t i = 0; i < target->lane_count; i++) {
        uint32_t *words = target->lanes[i].data;
        for (size_t word = 0; word < target->lanes[i].count; word++) {
            wrong += words[word] != pattern(i, word);
            words[word] = with_pattern ? pattern(i, word) : 0;
        }
    }
    return wrong;
}

Test(host, lanes_larger_than_all_the_staging_go_there_and_back_whole) {
    enum { STAGING_WORDS = MOST_STAGING_BYTES / 4 };
    const uint32_t counts[] = {3, STAGING_WORDS, 5 * STAGING_WORDS / 2 + 1, 17, STAGING_WORDS + 9};
    failure why;
    plan *large = kept(allocate(1, sizeof *large, &why), free);
    size_t lanes_bytes = 0;
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        lanes_bytes += lane_bytes(
            plan_add_lane(large, formatted("lane%zu", i), LANE_STATE, LANE_INT, counts[i], 1));
    plan_add_clear(large, large->lanes, 1); /* never run; a plan must have a dispatch */
    cr_assert(plan_check(large, &why), "%s", why.message);
    const lane_set all = plan_select(large, LANE_STATE);
    backend *runner = gpu_backend_create(usual_device(true), large, MATH_EXACT, NULL, &why);
    cr_assert(runner, "%s", why.message);

    refill(large, true);
    cr_assert(runner->execute(runner, &(job){.upload = all, .deferred = true}, &why));
    refill(large, false);
    cr_assert(runner->execute(runner, &(job){.download = all}, &why), "%s", why.message);
    cr_expect_eq(refill(large, false), 0);

    bool collected = false;
    cr_assert(runner->execute(runner, &(job){.download = all, .detached = true}, &why));
    cr_expect_eq(*(const uint32_t *)large->lanes->data, 0, "it arrives only when it is collected");
    cr_assert(runner->collect(runner, true, &collected, &why) && collected, "%s", why.message);
    cr_expect_eq(refill(large, false), 0);
    cr_expect_leq(runner->counters.working_bytes - lanes_bytes,
                  (size_t)MOST_SUBMISSIONS * MOST_STAGING_BYTES);
    runner->destroy(runner);
    plan_release(large);
}

Test(host, most_dispatches_of_a_fireball_are_recorded_once) {
    enum { SUBSTEPS = 6 };
    world *actual = stepped(on(usual_device(true), small_fireball), SUBSTEPS);
    const uint64_t recorded = host_of(actual)->recorded_dispatches,
                   run = actual->backend->counters.dispatches;
    stepped(actual, SUBSTEPS);
    cr_expect_lt(host_of(actual)->recorded_dispatches - recorded,
                 (actual->backend->counters.dispatches - run) / 4);
    cr_expect_eq(world_hash(actual),
                 world_hash(stepped(world_from("%s", small_fireball), 2 * SUBSTEPS)));
}

/* The disassembler names a constant by its value, and the block by its storage class. */
Test(host, the_shaders_that_read_the_substep_are_told_from_the_rest) {
    extern const embedded_file embedded_exact_shaders[];
    size_t readers = 0, others = 0;
    const char *listed = shell("for file in '" BUILD_FOLDER "'/shaders/exact/*.spv; do "
                               "\"$(dirname '" SPIRV_OPT "')/spirv-dis\" \"$file\" | grep -qE "
                               "'AccessChain %%_ptr_PushConstant_[^ ]+ [^ ]+ %%u?int_1$' && "
                               "echo \"$file\"; done")
                             .out;
    for (const embedded_file *file = embedded_exact_shaders; file->name; file++) {
        const bool reads = strstr(listed, formatted("/%s.spv\n", file->name)) != NULL;
        cr_expect_eq(shader_may_read_substep(file), reads, "%s", file->name);
        readers += reads;
        others += !reads;
    }
    cr_expect(readers > 10 && others > 10, "%zu and %zu", readers, others);
}

static size_t pipeline_count(const gpu_device *device) {
    size_t count = 0;
    for (const pipeline *next = device->pipelines; next; next = next->next)
        count++;
    return count;
}

/* The validation layer tells of any object that is left when its device is destroyed. */
Test(host, two_hundred_worlds_compile_once_and_leave_nothing_on_their_device) {
    enum { WORLDS = 200, ONE_STEPPED_IN = 20 };
    failure why;
    gpu_instance *instance = gpu_instance_create(true, &why);
    gpu_device *device = instance ? gpu_device_open(instance, 0, &why) : NULL;
    cr_assert_not_null(device, "%s", why.message);
    const scene *source = scene_from_text(small_fireball);
    size_t compiled = 0;
    for (int i = 0; i < WORLDS; i++) {
        world *brief = world_create(source, (world_options){.device = device}, &why);
        cr_assert(brief && world_send(brief, i % ONE_STEPPED_IN ? 0 : 2, &why), "%s", why.message);
        world_destroy(brief); /* while its submit may be running */
        compiled = i ? compiled : pipeline_count(device);
    }
    cr_expect_eq(pipeline_count(device), compiled);
    gpu_device_close(device);
    cr_expect(vulkan_validated(instance, &why), "%s", why.message);
    gpu_instance_destroy(instance);
}

/* Whether a device that keeps its cache in the folder was given one from there. */
static bool finds_cache_in(const char *folder) {
    failure why;
    opened_device opened;
    cr_assert(device_open_uncached(NULL, true, &opened, &why) &&
                  device_keep_cache(opened.device, folder, &why) &&
                  gpu_compile_stage(opened.device, common_fill_stage(), MATH_EXACT, NULL, &why),
              "%s", why.message);
    const bool found = opened.device->cache_hash != 0;
    bool chosen = false;
    cr_expect_eq(gpu_recall_choice(opened.device, 42, &chosen), found);
    cr_expect_eq(chosen, found);
    gpu_remember_choice(opened.device, 42, true);
    device_close(&opened);
    return found;
}

Test(host, a_pipeline_cache_is_read_back_unless_it_is_damaged) {
    const char *folder = scratch("new/cache");
    cr_expect_not(finds_cache_in(folder));
    cr_expect(finds_cache_in(folder));
    const char *const damages[] = {"printf x >>", "truncate -s -1", "truncate -s 3"};
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        cr_assert_eq(shell("for file in new/cache/*; do %s $file; done", damages[i]).status, 0);
        cr_expect_not(finds_cache_in(folder), "%s", damages[i]);
    }
    cr_expect(finds_cache_in(folder), "it should have been written anew");
}

Test(host, the_environment_names_the_programs_cache) {
    const char *run = "brisance run math.stores --backend vulkan --steps 1";
    const command_result kept_one = shell("BRISANCE_CACHE=kept %s >/dev/null && ls kept", run);
    expect_text(kept_one.out, "pipelines-");
    const command_result refused = shell("touch file; BRISANCE_CACHE=file/below %s", run);
    expect_refusal(refused, "file/below", "cannot make the folder");
}
