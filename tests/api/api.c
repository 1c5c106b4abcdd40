/* The public API, as a game would use it. */
#include "tests/api/support.h"

#include <fenv.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

static const char two_balls[] = "fireball: {cells: [16, 12], spare: 1, spare_particles: 100,"
                                " fuel: [{center: [1, 1], radius: 0.5, particles: 100}]}";

static uint64_t hash_of_small_scene(void) {
    brs_world *running = brs_create_from_text(small_scene, NULL, NULL);
    uint64_t hash = 0;
    if (running && brs_step_to(running, 0.4, NULL))
        brs_hash(running, &hash, NULL);
    brs_destroy(running);
    return hash;
}

Test(api, a_world_gives_what_the_command_line_prints) {
    brs_options options = brs_default_options();
    options.set = (const char *[]){"seed=7", NULL};
    brs_world *running =
        made(brs_create(write_scratch("small.yaml", small_scene), &options, &error));
    while (!brs_finished(running))
        expect_good(brs_step(running, 16, &error));
    const json_t *printed = parsed(shell("brisance run small.yaml --set seed=7 --json").out);
    cr_expect_str_eq(formatted("%016llx", (unsigned long long)hash_of(running)),
                     json_text_at(printed, "hash"));
    cr_expect(json_equal(parsed(kept(brs_report(running, &error), brs_free)), printed));
    cr_expect_float_eq(brs_time(running), 240 * brs_substep_seconds(running), 1e-12);

    const json_t *events = json_object_get(printed, "events");
    size_t count = 0;
    for (brs_event next; brs_get_event(running, count, &next); count++) {
        cr_expect_str_eq(next.kind, json_text_at(json_array_get(events, count), "kind"));
        cr_expect_float_eq(next.time, json_figure_at(json_array_get(events, count), "time"), 1e-8);
    }
    cr_expect(count > 0 && count == json_array_size(events));
}

Test(api, a_lane_is_read_by_name) {
    brs_world *running = made(brs_create_from_text(small_scene, NULL, &error));
    brs_lane position;
    expect_good(brs_get_lane(running, "lab.position", &position, &error));
    cr_assert(position.type == BRS_LANE_FLOAT && position.components == 2);
    const float *cells = position.values;
    cr_expect_lt(hypotf(cells[0] / 30 - 0.3f, cells[position.stride] / 30 - 0.1f), 0.101f);
    for (size_t i = 0; brs_lane_name(running, i); i++)
        expect_good(brs_get_lane(running, brs_lane_name(running, i), &position, &error));
    expect_error(brs_get_lane(running, "lab.positon", &position, &error), BRS_ERROR_INPUT,
                 "did you mean \"lab.position\"");
}

Test(api, commands_act_and_a_refused_one_changes_nothing) {
    brs_world *running = made(brs_create_from_text(two_balls, NULL, &error));
    const float there[3] = {3, 1}, nowhere[3] = {NAN};
    uint32_t ball = 0;
    expect_good(brs_spawn(running, NULL, "{center: [3, 1], radius: 0.4}", &ball, &error));
    const uint64_t before = hash_of(running);
    expect_error(brs_blast(running, NULL, nowhere, 1, 1, NULL, &error), BRS_ERROR_INPUT, "finite");
    expect_error(brs_blast(running, "lab", there, 1, 1, NULL, &error), BRS_ERROR_INPUT,
                 "no system");
    expect_error(brs_blast(running, NULL, NULL, 1, 1, NULL, &error), BRS_ERROR_INPUT,
                 "position is NULL");
    expect_error(brs_step(NULL, 1, &error), BRS_ERROR_INPUT, "brs_step: world is NULL");
    expect_error(brs_spawn(running, NULL, "{radius: 1, radius: 2}", NULL, &error), BRS_ERROR_INPUT,
                 "keys:1:13");
    expect_error(brs_edit(running, NULL, ball, "{}", &error), BRS_ERROR_INPUT, "takes no edit");
    cr_expect_eq(hash_of(running), before);

    expect_good(brs_heat(running, "fireball", there, 0.5f, 900, &error) &&
                brs_step(running, 2, &error));
    brs_event lit;
    cr_assert(brs_get_event(running, 0, &lit));
    cr_expect(strcmp(lit.kind, "blast") == 0 && lit.object == (int32_t)ball);
    expect_good(brs_remove(running, NULL, ball, &error));
    cr_expect_not(brs_remove(running, NULL, ball, NULL));
}

Test(api, a_blast_lights_and_shakes_and_then_fades) {
    brs_world *running = made(brs_create_from_text(small_scene, NULL, &error));
    cr_expect_eq(brs_get_effects(running).trauma, 0);
    expect_good(brs_step_to(running, 0.4, &error));
    while (brs_get_effects(running).lights)
        expect_good(brs_step(running, 60, &error));
    expect_good(brs_blast(running, NULL, (float[3]){0.5f, 0.4f}, 0.05f, 175, NULL, &error) &&
                brs_step(running, 1, &error));
    const brs_effects now = brs_get_effects(running);
    cr_expect(now.lights == 1 && now.flash == 0.8f && now.trauma >= 0.6f);
}

static void count_damage(void *total, const int32_t chunk[3], const uint16_t *places,
                         size_t count) {
    cr_expect(chunk[0] == 1 && chunk[1] == 0 && chunk[2] == 0 && count > 0 && places[0] % 2 == 0);
    *(size_t *)total += count;
}

Test(api, a_game_fills_a_chunk_and_hears_once_of_each_block_that_goes) {
    brs_world *running = made(brs_create_from_text(
        formatted("crater: {world: {size: [48, 16, 16]}}\n%s", two_balls), NULL, &error));
    uint16_t cells[16 * 16 * 16];
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        cells[i] = i % 2 == 0;
    expect_good(brs_fill(running, "crater", (int32_t[]){16, 0, 0}, (int32_t[]){16, 16, 16},
                         (const char *[]){"air", "dirt", NULL}, cells, &error));
    expect_good(
        brs_blast(running, "crater", (float[]){24, 8, 8}, 20, 1, "{algorithm: mk0}", &error));
    size_t total = 0;
    for (int tick = 0; tick < 6; tick++)
        expect_good(brs_step(running, 1, &error) &&
                    brs_read_damage(running, count_damage, &total, &error));
    cr_expect_eq(total, COUNT_OF(cells) / 2);
    expect_error(brs_read_damage(made(brs_create_from_text(two_balls, NULL, &error)), count_damage,
                                 &total, &error),
                 BRS_ERROR_INPUT, "no system \"crater\"");
}

Test(api, a_restored_world_goes_on_as_the_saved_one_does) {
    brs_world *first = made(brs_create_from_text(two_balls, NULL, &error));
    uint32_t ball = 0;
    size_t size = 0;
    expect_good(
        brs_spawn(first, NULL, "{center: [3, 1], radius: 0.4, ignite_at: 0.3}", &ball, &error));
    expect_good(brs_step(first, 3, &error) && brs_save(first, scratch("saved"), &error));
    const void *bytes = kept(brs_save_bytes(first, &size, &error), brs_free);
    brs_world *all[] = {first, made(brs_restore(scratch("saved"), NULL, &error)),
                        made(brs_restore_bytes(bytes, size, NULL, &error))};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        expect_good(brs_step_to(all[i], 0.5, &error) && brs_remove(all[i], NULL, ball, &error));
        cr_expect(brs_get_event(all[i], 0, &(brs_event){0}));
        cr_expect_eq(hash_of(all[i]), hash_of(first));
    }
    expect_error(brs_restore_bytes(bytes, size - 1, NULL, &error), BRS_ERROR_INPUT, "truncated");
    expect_error(brs_restore(scratch("none"), NULL, &error), BRS_ERROR_FILE, "none");
}

Test(api, a_recorded_game_replays) {
    brs_world *running = made(brs_create_from_text(two_balls, NULL, &error));
    expect_error(brs_save_recording(running, scratch("game"), &error), BRS_ERROR_INPUT,
                 "nothing is recorded");
    expect_good(brs_start_recording(running, &error) && brs_step(running, 2, &error) &&
                brs_blast(running, NULL, (float[3]){1, 1}, 1, 3, NULL, &error) &&
                brs_step(running, 5, &error) &&
                brs_save_recording(running, scratch("game"), &error));
    expect_text(shell("brisance replay game").out, "as recorded; substeps: 7, from 0; commands: 1");
}

Test(api, options_of_a_later_header_work_until_a_new_one_is_set) {
    struct {
        brs_options known;
        size_t added;
    } later = {brs_default_options(), 0};
    later.known.size = sizeof later;
    made(brs_create_from_text(small_scene, &later.known, &error));
    later.added = 1;
    expect_error(brs_create_from_text(small_scene, &later.known, &error), BRS_ERROR_INPUT,
                 "does not have");
    expect_error(brs_create_from_text(small_scene, &(brs_options){0}, &error), BRS_ERROR_INPUT,
                 "brs_default_options");
}

Test(api, the_callers_floating_point_mode_changes_nothing_and_is_kept) {
    const uint64_t expected = hash_of_small_scene();
    cr_assert_neq(expected, 0);
    fesetround(FE_UPWARD);
    feclearexcept(FE_ALL_EXCEPT);
#ifdef __x86_64__
    enum { FLUSH_TO_ZERO = 0x8040, MASK_INEXACT = 0x1000 };
    const unsigned usual = _mm_getcsr(),
                   strange = (usual | FLUSH_TO_ZERO) & ~(unsigned)MASK_INEXACT;
    _mm_setcsr(strange);
#endif
    const uint64_t actual = hash_of_small_scene();
#ifdef __x86_64__
    const unsigned after = _mm_getcsr();
    _mm_setcsr(usual);
    cr_expect_eq(after, strange);
#endif
    cr_expect_eq(fetestexcept(FE_ALL_EXCEPT), 0);
    cr_expect_eq(fegetround(), FE_UPWARD);
    cr_expect_eq(actual, expected);
}

Test(api, the_callers_locale_changes_nothing_and_is_kept) {
    const uint64_t expected = hash_of_small_scene();
    expect_status(shell("localedef -i de_DE -f ISO-8859-1 ./comma"), 0);
    os_set_environment("LOCPATH", scratch(""));
    cr_assert_not_null(setlocale(LC_NUMERIC, "comma"));
    cr_expect_eq(hash_of_small_scene(), expected);
    expect_error(brs_create_from_text("lab: {cell: 20}", NULL, &error), BRS_ERROR_INPUT, "0.001");
    cr_expect_str_eq(formatted("%.1f", 0.5), "0,5");
}

static void *run_small_scene(void *hash) {
    *(uint64_t *)hash = hash_of_small_scene();
    return NULL;
}

Test(api, two_worlds_run_on_two_threads) {
    pthread_t threads[2];
    uint64_t hashes[2];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, run_small_scene, &hashes[i]), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    cr_expect(hashes[0] != 0 && hashes[0] == hashes[1] && hashes[0] == hash_of_small_scene());
}

Test(api, the_libraries_export_the_headers_names_and_no_others) {
    const char *declared = shell("grep -o '^BRS_API[^(]*' " SOURCE_FOLDER
                                 "/include/brisance/*.h | grep -o 'brs_[a-z_]*$' | sort")
                               .out;
    expect_text(declared, "brs_create\n");
    const char *const libraries[] = {"-D " BUILD_FOLDER "/libbrisance.so",
                                     "-g " BUILD_FOLDER "/libbrisance.a"};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        cr_expect_str_eq(
            shell("nm --defined-only %s | awk 'NF == 3 {print $3}' | sort", libraries[i]).out,
            declared);
}

Test(api, the_library_has_no_way_to_print_or_exit) {
    const char *used = shell("nm -u " BUILD_FOLDER "/libbrisance.a | awk '{print $NF}'").out;
    expect_text(used, "\ncalloc\n");
    const char *const banned[] = {"printf",        "__printf_chk", "puts",   "putchar",  "perror",
                                  "stdout",        "stderr",       "exit",   "_exit",    "abort",
                                  "__assert_fail", "setlocale",    "signal", "sigaction"};
    for (size_t i = 0; i < COUNT_OF(banned); i++)
        cr_expect_null(strstr(used, formatted("\n%s\n", banned[i])), "%s", banned[i]);
}
