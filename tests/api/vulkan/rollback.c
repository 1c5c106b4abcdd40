#include "api/call.h"
#include "brisance/vulkan.h"
#include "tests/api/support.h"

Test(rollback_on_device, wrong_guesses_that_are_rolled_back_leave_the_results_of_ref) {
    expect_rollbacks_to_change_nothing(BRS_BACKEND_VULKAN, 5);
}

Test(rollback_on_device, so_do_wrong_guesses_on_a_shared_ground) {
    expect_rollbacks_to_change_nothing(BRS_BACKEND_VULKAN, 6);
}

Test(rollback_on_device, every_substep_of_every_crater_algorithm_is_undone_whole) {
    expect_craters_to_be_kept_whole(BRS_BACKEND_VULKAN);
}

Test(rollback_on_device, a_world_that_is_reset_plays_as_a_new_one) {
    expect_reset_to_start_again(BRS_BACKEND_VULKAN);
}

Test(rollback_on_device, a_checksum_of_hundreds_of_scattered_pages_is_that_of_ref) {
    uint64_t checksums[2];
    for (brs_backend chosen = BRS_BACKEND_REF; chosen <= BRS_BACKEND_VULKAN; chosen++) {
        brs_world *running = game_on(
            chosen,
            "crater: {world: {size: [512, 160, 160], terrain: {ground: 130}}, max_radius: 70}");
        checksum_of(running);
        expect_good(
            brs_blast(running, NULL, (float[]){100, 80, 80}, 70, 1, "{algorithm: mk0}", &error) &&
            brs_step(running, 1, &error));
        checksums[chosen] = checksum_of(running);
    }
    cr_expect_eq(checksums[0], checksums[1]);
}

/* Stands before a world's own observer. */
typedef struct {
    world *watched;
    void (*observe)(void *observer, const job *work);
    void *observer;
    size_t bytes;
} download_meter;

static void meter_job(void *context, const job *work) {
    download_meter *meter = context;
    const plan *whole = &meter->watched->plan;
    for (size_t i = 0; i < whole->lane_count; i++)
        meter->bytes += lane_set_has(&work->download, i) ? lane_bytes(&whole->lanes[i]) : 0;
    for (size_t i = 0; i < work->read_count; i++)
        meter->bytes += work->reads[i].end - work->reads[i].begin;
    meter->observe(meter->observer, work);
}

static void count_blocks(void *total, const int32_t chunk[3], const uint16_t *places,
                         size_t count) {
    (void)chunk, (void)places;
    *(size_t *)total += count;
}

static size_t empty_cells_around(brs_world *running, int32_t x) {
    enum { SIDE = 20 };
    static uint16_t cells[SIDE * SIDE * SIDE];
    expect_good(brs_get_cells(running, NULL, (int32_t[]){x - SIDE / 2, 10, 90},
                              (int32_t[]){SIDE, SIDE, SIDE}, cells, &error));
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        count += !cells[i];
    return count;
}

Test(rollback_on_device, a_frame_of_a_large_crater_downloads_only_what_its_blast_reached) {
    enum { MASK_BYTES = 512 * 64 * 256 / 8 };
    brs_world *running = game_on(BRS_BACKEND_VULKAN,
                                 "crater: {world: {size: [512, 64, 256], terrain: {ground: 50}}}");
    brs_checkpoint *start = checkpoint_of(running);
    size_t lost = 0;
    const size_t caves = empty_cells_around(running, 200);
    checksum_of(running);
    expect_good(brs_read_damage(running, count_blocks, &lost, &error));

    world *own = running->running;
    download_meter meter = {own, own->observe, own->observer, 0};
    own->observe = meter_job;
    own->observer = &meter;
    expect_good(
        brs_blast(running, NULL, (float[]){200, 20, 100}, 6, 1, "{algorithm: mk0}", &error) &&
        brs_step(running, 1, &error) && brs_read_damage(running, count_blocks, &lost, &error));
    checksum_of(running);
    cr_expect(lost > 500 && empty_cells_around(running, 200) == caves + lost, "%zu", lost);
    expect_good(brs_checkpoint_load(running, start, &error));
    cr_expect_eq(empty_cells_around(running, 200), caves);
    cr_expect_lt(meter.bytes, MASK_BYTES / 10, "%zu", meter.bytes);
    own->observe = meter.observe;
    own->observer = meter.observer;
}

/* Its blocks start within malloc's, so that the C library would choke on one. */
static void *take(void *bytes, size_t size) {
    *(size_t *)bytes += size;
    max_align_t *block = malloc(size + sizeof *block);
    return block + 1;
}

static void give_back(void *bytes, void *memory, size_t size) {
    *(size_t *)bytes -= size;
    free((max_align_t *)memory - 1);
}

Test(rollback_on_device, a_shared_device_keeps_nothing_of_a_games_allocator) {
    size_t bytes = 0;
    brs_host_options host = brs_default_host_options();
    host.allocator = (brs_allocator){take, give_back, &bytes};
    host.options.vulkan = brs_vulkan_create(NULL, &error);
    expect_good(host.options.vulkan);
    brs_world *running = brs_create_from_text(small_scene, &host.options, &error);
    brs_checkpoint *start = brs_checkpoint_create(running, &error);
    expect_good(start && brs_vulkan_step(running, 20, &error));
    const uint64_t first = checksum_of(running);
    expect_good(brs_vulkan_step(running, 7, &error) &&
                brs_checkpoint_load(running, start, &error) &&
                brs_vulkan_step(running, 20, &error));
    cr_expect_eq(checksum_of(running), first);
    brs_checkpoint_destroy(start);
    brs_destroy(running);
    cr_expect_eq(bytes, 0);
    brs_vulkan_destroy(host.options.vulkan);
}
