/* The tunings of `ref` give the plain form's bits, and skip only what is at rest. */
#include "conformance/perturb.h"
#include "engine/backends.h"
#include "engine/registry.h"
#include "tests/support/wild_play.h"

/* Jobs of several lengths, so that turns both begin afresh and take over. */
static void expect_plain_bits(const scene *source, ref_options options, uint32_t substeps) {
    world *plain = world_with(source, (world_options){.ref.threads = 1}),
          *tuned = world_with(source, (world_options){.ref = options, .form = "tuned"});
    cr_assert_not_null(tuned->form, "%s", source->name);
    failure why;
    for (uint32_t job_length = 1; plain->substep < substeps; job_length *= 2) {
        spoil_transients(tuned, job_length);
        cr_assert(world_advance(plain, job_length, 0, &why) &&
                      world_advance(tuned, job_length, 0, &why),
                  "%s: %s", source->name, why.message);
        cr_assert_eq(world_hash(tuned), world_hash(plain), "%s, by substep %u, with SIMD %s",
                     source->name, plain->substep, simd_names[options.simd]);
    }
}

static const ref_options narrow = {3, SIMD_BASELINE, .divide_all = true}, widest = {.threads = 1};

static void expect_plain_bits_in_random_scenes(const char *system_name, uint32_t substeps) {
    const system_kind *const *system = systems;
    while (strcmp((*system)->name, system_name) != 0)
        system++;
    for (uint32_t seed = 1; seed <= 8; seed++) {
        text written = {0};
        (*system)->write_random_scene(&written, seed);
        expect_plain_bits(scene_from_text(kept(written.data, free)), seed % 2 ? narrow : widest,
                          substeps);
    }
}

Test(tuned_ref, random_labs_keep_their_bits) {
    expect_plain_bits_in_random_scenes("lab", 250);
}

Test(tuned_ref, random_fireballs_keep_their_bits) {
    expect_plain_bits_in_random_scenes("fireball", 15);
}

#define LAB_OF(version, material)                                                            \
    "version: " #version "\nlab:\n  cells: [32, 32]\n  cell: 0.03125\n  substep: 0.001\n"    \
    "  objects: [{name: a, material: " #material ", box: {min: [0.2, 0.2], max: [0.4, 0.4]}" \
    "}]\n"
#define LATE_BLAST "  blasts: [{strength: 900, position: [0.3, 0.3], radius: 0.1, time: 0.02}]\n"

Test(tuned_ref, a_cold_charge_that_is_crushed_cracks_as_in_the_plain_form) {
    const scene *crushed = scene_from_text(LAB_OF(1, firecracker) "  gravity: [-100, -100]\n");
    world *plain = world_with(crushed, (world_options){.ref.threads = 1});
    run_for(plain, 0.25);
    const lane *crack = plan_find_lane(&plain->plan, "lab.jp");
    uint32_t cracked = 0;
    for (uint32_t i = 0; i < crack->count; i++)
        cracked += ((const float *)crack->data)[i] > 0;
    cr_assert_gt(cracked, 0);
    expect_plain_bits(crushed, widest, 250);
    expect_plain_bits(crushed, narrow, 250);
}

static void expect_plain_bits_in_play(uint32_t seed) {
    wild_game game = wild_game_of(seed);
    if (!form_may_apply(game.scene, "tuned", false))
        return;
    world *plain = world_with(game.scene, (world_options){.ref.threads = 1}),
          *tuned = world_with(game.scene, (world_options){.ref.threads = 1, .form = "tuned"});
    failure why;
    for (int turn = 0; turn < 12; turn++) {
        const command given = wild_command(&game);
        command for_plain = given, for_tuned = given;
        const bool accepted = world_command(plain, &for_plain, &why);
        cr_assert_eq(world_command(tuned, &for_tuned, &why), accepted);
        const double substeps = wild_pause(&game) / scene_seconds(game.scene, 1);
        const uint32_t pause = substeps < 60 ? (uint32_t)substeps + 1 : 60;
        cr_assert(world_advance(plain, pause, 0, &why) && world_advance(tuned, pause, 0, &why),
                  "world %u: %s", seed, why.message);
        cr_assert_eq(world_hash(tuned), world_hash(plain), "world %u, by substep %u:\n%s", seed,
                     plain->substep, game.description);
    }
}

Test(tuned_ref, worlds_under_wild_commands_keep_their_bits) {
    for (uint32_t seed = 1; seed <= 24; seed++)
        expect_plain_bits_in_play(seed);
}

static bool is_gate_open(const world *source) {
    const plan *tuned = &source->form->plan;
    for (size_t i = source->plan.dispatch_count; i < tuned->dispatch_count; i++) {
        const lane *gate = plan_extent_lane(tuned, &tuned->dispatches[i]);
        if (gate)
            return ((const list_extent *)gate->data)->count > 0;
    }
    cr_assert_fail("%s has no gate", source->scene->name);
    return false;
}

static void expect_rest_and_then_work(const char *words, double seconds_of_each) {
    const scene *source = scene_from_text(words);
    world *plain = world_with(source, (world_options){.ref.threads = 1}),
          *tuned = world_with(source, (world_options){.ref = narrow, .form = "idle"});
    for (int stirred = 0; stirred < 2; stirred++) {
        run_for(plain, seconds_of_each);
        run_for(tuned, seconds_of_each);
        cr_expect_eq(is_gate_open(tuned), stirred, "in half %d of:\n%s", stirred + 1, words);
        cr_expect_eq(world_hash(tuned), world_hash(plain), "%s", words);
    }
}

Test(tuned_ref, still_air_is_skipped_until_a_blast_stirs_it) {
    expect_rest_and_then_work(LAB_OF(1, solid) LATE_BLAST, 0.015);
    expect_rest_and_then_work(LAB_OF(2, solid) LATE_BLAST, 0.015);
}

#define FIREBALL_OF(version)                                                       \
    "version: " #version "\nfireball:\n  cells: [12, 12, 12]\n  cell: 0.25\n"      \
    "  fuel: [{center: [1.5, 1, 1.5], radius: 0.4, particles: 500, ignite_at: 0.3" \
    "}]\n"

Test(tuned_ref, a_fireball_is_skipped_until_its_fuse_lights_it) {
    expect_rest_and_then_work(FIREBALL_OF(1), 0.2);
    expect_rest_and_then_work(FIREBALL_OF(2), 0.2);
}

Test(tuned_ref, air_that_wind_drives_is_never_skipped) {
    const scene *windy = scene_from_text(LAB_OF(1, solid) "  air: {draught: [1, 0]}\n");
    cr_expect_null(world_with(windy, (world_options){.form = "idle"})->form);
}

Test(tuned_ref, it_is_checked_against_goldens_and_never_writes_one) {
    const command_result checked = shell("brisance golden check fireball.flat --form tuned");
    expect_status(checked, 0);
    expect_refusal(shell("brisance golden update fireball.flat --dir . --form tuned"),
                   "goldens are written", "check and diff");
}
