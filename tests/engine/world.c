/* What must not change a run on `ref`: batches, threads, vector width, the caller's float mode. */
#include "tests/support/support.h"

#include <omp.h>

static const world *finished(world_options options) {
    world *running = world_with(scene_from_text(small_scene), options);
    failure why;
    cr_assert(world_advance(running, running->scene->substeps, LANE_STATE, &why), "%s",
              why.message);
    return running;
}

static const world *plain_run(void) {
    const world *plain = finished((world_options){.ref = {.threads = 1}, .batch = 1});
    cr_assert_geq(plain->events.count, 3, "the scene should ignite, vent and be detected");
    return plain;
}

static bool same_run(const world *a, const world *b) {
    return world_hash(a) == world_hash(b) && a->events.count == b->events.count &&
           memcmp(a->events.items, b->events.items, /* NOLINT: the bits are what is compared */
                  a->events.count * sizeof(event)) == 0;
}

Test(world, events_do_not_depend_on_the_batch) {
    const world *plain = plain_run();
    const uint32_t batches[] = {0, 7, 4096};
    for (size_t i = 0; i < COUNT_OF(batches); i++)
        cr_expect(
            same_run(plain, finished((world_options){.ref = {.threads = 1}, .batch = batches[i]})),
            "batch %u", batches[i]);
    for (size_t i = 1; i < plain->events.count; i++)
        cr_expect_leq(plain->events.items[i - 1].time, plain->events.items[i].time);
}

Test(world, an_emitter_that_fires_again_and_again_loses_no_event_in_a_long_batch) {
    const scene *flickering = scene_from_text(
        "lab:\n  cells: [16, 16]\n  detector: {cooldown: 0.05, baseline: 0.02, excursion: 50}\n"
        "  heaters: [{box: {min: [0, 0.2], max: [0.5, 0.5]}, temperature: 1000, flicker: 0.7,\n"
        "             frequency: 10}]\n"
        "  objects: [{material: solid, box: {min: [0, 0], max: [0.1, 0.1]}}]\n");
    world *single = world_with(flickering, (world_options){.ref = {.threads = 1}, .batch = 1});
    world *whole = world_with(flickering, (world_options){.ref = {.threads = 1}, .batch = 4096});
    run_for(single, 1);
    run_for(whole, 1);
    cr_assert_geq(single->events.count, 8, "%zu events", single->events.count);
    cr_expect(same_run(single, whole));
}

Test(world, threads_and_vector_width_change_no_bit) {
    const world *plain = plain_run();
    const int threads[] = {1, 2, 3, 7};
    for (simd_level simd = SIMD_OFF; simd <= ref_best_simd(); simd++)
        for (size_t i = 0; ref_has_simd(simd) && i < COUNT_OF(threads); i++)
            cr_expect(same_run(plain, finished((world_options){
                                          .ref = {threads[i], simd, .divide_all = true}})),
                      "%d threads, --simd %s", threads[i], simd_names[simd]);
}

Test(world, the_callers_rounding_mode_changes_no_bit_and_is_given_back) {
    enum { THREADS = 3 };
    const world *plain = plain_run();
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
#pragma omp parallel num_threads(THREADS)
        fesetround(modes[i]);
        const world *rounded = finished((world_options){.ref = {THREADS, .divide_all = true}});
        cr_expect(same_run(plain, rounded), "mode %zu", i);
        cr_expect_eq(rounded->scene->hash, plain->scene->hash);
        int kept_mode = 0;
#pragma omp parallel num_threads(THREADS) reduction(+ : kept_mode)
        kept_mode += fegetround() == modes[i];
        cr_expect_eq(kept_mode, THREADS);
    }
}

Test(world, one_that_adopts_anothers_state_goes_on_as_that_does) {
    const scene *source = scene_from_text(small_scene);
    world *first = world_with(source, (world_options){.ref = {.threads = 1}});
    world *second = world_with(source, (world_options){.ref = {.threads = 1}});
    run_for(first, 0.205);
    cr_assert_neq(world_hash(first), world_hash(second));
    world_adopt(second, first, LANE_STATE);
    run_for(first, 0.1);
    run_for(second, 0.1);
    cr_expect_eq(world_hash(first), world_hash(second));
}

Test(world, neither_way_of_stepping_goes_past_the_limit_of_substeps) {
    world *running = world_from("%s", small_scene);
    world_set_substep(running, SCENE_MAX_SUBSTEPS - 1);
    failure why;
    cr_expect_not(world_advance(running, 2, 0, &why));
    cr_expect_not(world_run(running, 2, 0, &why));
    expect_text(why.message, "past a world's limit");
    cr_expect_eq(running->substep, SCENE_MAX_SUBSTEPS - 1);
}
