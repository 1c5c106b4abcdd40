/* The comparisons of inexact runs, on two `ref` worlds of which one has been tampered with. */
#include "conformance/divergence.h"
#include "conformance/rows.h"
#include "conformance/run_judge.h"
#include "conformance/step_judge.h"
#include "conformance/verdict.h"
#include "systems/lab/lab.h"
#include "tests/support/support.h"

#include <math.h>

#define SCENE                                                        \
    "lab:\n  cells: [24, 16]\n  objects:\n"                          \
    "    - {name: keg, material: sealed_charge, temperature: 600,\n" \
    "       disc: {center: [0.4, 0.12], radius: 0.12}}\n"

static world *expected, *actual;

static void run_both(void) {
    expected = world_from(SCENE);
    actual = world_from(SCENE);
    run_for(expected, 0.4);
    run_for(actual, 0.4);
}

TestSuite(rows, .init = run_both);

/* What the rows say, if any is beyond its bound; else "". */
static const char *complaint(void) {
    json_t *rows = rows_compare(expected, actual);
    cr_assert_geq(json_array_size(rows), 8);
    text words = {0};
    if (rows_beyond(rows))
        rows_describe(&words, rows);
    json_decref(rows);
    failure why;
    return kept(text_finish(&words, &why), free);
}

static event *blast_of(const world *finished) {
    for (size_t i = 0; i < finished->events.count; i++)
        if (finished->events.items[i].kind == LAB_BLAST_EVENT)
            return &finished->events.items[i];
    cr_assert_fail("the keg made no blast");
    return NULL;
}

Test(rows, a_floor_may_be_off_by_a_quarter_kelvin_but_not_by_five) {
    float *launch = plan_values(&actual->plan, "lab.launch", LAB_LAUNCH_TEMPERATURE);
    const int count = (int)actual->scene->facts.elements;
    for (int i = 0; i < count; i++)
        launch[i] += 0.25f;
    cr_expect_str_empty(complaint());
    for (int i = 0; i < count; i++)
        launch[i] += 4.75f;
    expect_text(complaint(), "vent floors, keg: floor is 765.000 against ref's 760.000");
}

Test(rows, a_firing_may_move_by_one_bin_and_two_air_steps) {
    blast_of(actual)->x += 8.0f / 30;
    blast_of(actual)->time += 2 * LAB_AIR_PERIOD;
    cr_expect_str_empty(complaint());
}

Test(rows, a_firing_two_bins_away_is_one_missing_and_one_extra) {
    blast_of(actual)->x += 16.0f / 30;
    expect_text(complaint(), "blast time is none against ref's 0.");
    expect_text(complaint(), "against ref's none");
}

Test(rows, a_firing_on_time_must_have_nearly_the_same_excursion) {
    blast_of(actual)->value += 9;
    expect_text(complaint(), "excursion is");
}

Test(rows, a_late_firing_does_not_match) {
    blast_of(actual)->time += 4 * LAB_AIR_PERIOD;
    expect_text(complaint(), "detector firings");
}

Test(rows, one_firing_cannot_stand_for_two) {
    expected->events.items[0] = *blast_of(expected);
    actual->events.items[0].kind = LAB_BLAST_EVENT + 1;
    actual->events.items[0].time = actual->substep;
    expect_text(complaint(), "blast time is none");
}

Test(rows, ref_has_no_excuse_for_other_bits) {
    cr_expect_eq(judge_run(expected, actual, (world_options){0}).status, STATUS_PASS);
    *(uint32_t *)plan_values(&actual->plan, "lab.position", 0) += 1;
    cr_expect_eq(judge_run(expected, actual, (world_options){0}).status, STATUS_FAIL);
}

Test(rows, a_divergence_gives_place_values_distance_and_count) {
    float *wanted = plan_values(&expected->plan, "lab.position", 1),
          *got = plan_values(&actual->plan, "lab.position", 1);
    wanted[7] = 1.0f;
    got[7] = 1.0f + 3 * 0x1p-23f;
    got[9] += 1;
    const divergence found =
        first_difference(&expected->plan, &actual->plan, plan_select(&expected->plan, LANE_STATE));
    text words = {0};
    divergence_describe(&words, &expected->plan, &found);
    expect_text(words.data, "lane lab.position, element 7, component 1: expected 1 (0x3f800000), "
                            "got 1.00000036 (0x3f800003), 3 ULP apart; 2 elements differ");
    free(words.data);
}

Test(distance, a_nan_or_a_structs_count_is_never_within_tolerance) {
    cr_expect(isinf(distance_between(LANE_FLOAT, 0x3f800000, 0x7fc00000)));
    cr_expect(isinf(distance_between(LANE_STRUCT, 115, 116)));
    cr_expect_eq(distance_between(LANE_STRUCT, 0x3f800000, 0x3fc00000), 0.5);
    cr_expect_eq(distance_between(LANE_INT, (uint32_t)-2, 3), 5);
}

Test(distance, a_transient_zero_may_have_either_sign_and_a_stored_one_may_not) {
    run_both();
    const lane_set all = plan_select(&expected->plan, LANE_ANY_KIND);
    *(float *)plan_values(&expected->plan, "lab.flow", 0) = 0.0f;
    *(float *)plan_values(&actual->plan, "lab.flow", 0) = -0.0f;
    cr_expect_eq(first_difference(&expected->plan, &actual->plan, all).count, 0);
    *(float *)plan_values(&actual->plan, "air.temperature", 0) = -0.0f;
    cr_expect_eq(first_difference(&expected->plan, &actual->plan, all).count, 1);
}

/* A particle that is a hair under the temperature at which it lights, on a device for which it is
 * that much hotter. Returns what is left unexplained. */
static step_errors errors_near_ignition(float hotter) {
    world *worlds[3];
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        worlds[i] = world_from(SCENE);
        run_for(worlds[i], scene_seconds(worlds[i]->scene, 1));
        *(uint32_t *)plan_values(&worlds[i]->plan, "lab.status", 0) = 0;
        *(float *)plan_values(&worlds[i]->plan, "lab.damage", 0) = 0;
    }
    const lab_object *keg = plan_values(&worlds[0]->plan, "lab.objects", 0);
    const float seed = *(const float *)plan_values(&worlds[0]->plan, "lab.traits", LAB_SEED);
    const float onset = keg->onset.base + keg->onset.slope * seed;
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        *(float *)plan_values(&worlds[i]->plan, "lab.temperature", 0) =
            i < 2 ? onset - hotter / 2 : onset + hotter / 2;
        run_for(worlds[i], scene_seconds(worlds[i]->scene, i > 0));
    }
    *(float *)plan_values(&worlds[2]->plan, "lab.temperature", 0) -= hotter;
    step_judge judge = {worlds[0], worlds[1], worlds[2], .ref = {.threads = 1}};
    step_errors total = {0};
    failure why;
    cr_assert(judge_step(&judge, &total, &why), "%s", why.message);
    step_judge_release(&judge);
    return total;
}

Test(reruns, a_particle_may_light_early_only_within_rounding_of_its_threshold) {
    const step_errors near = errors_near_ignition(1.5e-4f), far = errors_near_ignition(0.02f);
    cr_expect_eq(near.beyond.count, 0);
    cr_expect_gt(near.borderline, 0);
    cr_expect_gt(far.beyond.count, 0);
}

#define HEATED                                                                        \
    "lab:\n  cells: [8, 8]\n  detector: {excursion: %.3f, cooldown: 9, floor: 300}\n" \
    "  heaters: [{box: {min: [0, 0], max: [1, 1]}, temperature: 700}]\n"              \
    "  objects: [{material: solid, box: {min: [0, 0], max: [0.1, 0.1]}}]\n"

static world *heated_with_threshold(double excursion) {
    world *made = world_from(HEATED, excursion);
    run_for(made, 0.2);
    return made;
}

/* Whether a device passes that has lost a firing which is that far over its threshold. */
static bool may_lose_firing(double margin) {
    const double peak = (double)blast_of(heated_with_threshold(100))->value;
    world *fired = heated_with_threshold(peak - margin),
          *lost = heated_with_threshold(peak - margin);
    lost->events.count = 0;
    failure why;
    json_t *rows = judge_rows(fired, lost, (ref_options){.threads = 1}, (heartbeat){0}, &why);
    cr_assert_eq(json_array_size(rows), 1);
    const bool passes = rows_beyond(rows) == 0;
    json_decref(rows);
    return passes;
}

Test(reruns, a_firing_may_be_lost_only_within_the_margin_of_its_threshold) {
    cr_expect(may_lose_firing(1));
    cr_expect_not(may_lose_firing(2));
}
