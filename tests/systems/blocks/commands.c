/* Blocks in a game: commands on a running world, and how a run ends. */
#include "tests/systems/blocks/support.h"

#define LEGEND                                                                                \
    "  legend: {w: {hardness: 2, health: 800}, T: {hardness: 1, health: 50, blast: {energy: " \
    "9000}}}\n"
#define MAP "  map: \"......ww\\n.w....ww\\n......ww\"\n"

static command blast_at(float x, float strength, const char *keys) {
    return (command){COMMAND_BLAST, {x, 1.2f}, 25, strength, .keys = keys_of(keys)};
}

static command row_of(int32_t left, int32_t width, const char *list, const uint16_t *cells) {
    return (command){COMMAND_FILL, .keys = keys_of(list), .corner = {left, 1, 0},
                     .size = {width, 1, 1}, .cells = cells};
}

Test(blocks_commands, a_commanded_blast_does_what_a_scripted_one_does_in_every_model) {
    const char *const keys[] = {"hardness: 8", "model: pressure", "model: lattice, hardness: 3",
                                "rays: 48", "pattern: [{direction: [2, 1], rays: 9, spread: 40}]"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const world *scripted = ended(world_from(
            "blocks:\n" LEGEND MAP "  blasts: [{cell: [3, 1], energy: 20000, range: 1, %s}]",
            keys[i]));
        world *commanded = stepped(ended(world_from("blocks:\n" LEGEND MAP)), 11);
        accepted(commanded, blast_at(2.6f, 20000, formatted("{%s}", keys[i])));
        cr_expect_eq(outcome_of(stepped(commanded, 0)).live, 20000);
        const blocks_outcome a = outcome_of(scripted), b = outcome_of(ended(commanded));
        cr_expect(a.damage > 0 && memcmp(&a, &b, sizeof a) == 0, "%s", keys[i]);
        cr_assert_eq(commanded->events.count, 1);
        const event went_off = commanded->events.items[0];
        cr_expect(went_off.time == 13 && went_off.x == 3 && went_off.y == 1 &&
                  went_off.value == 20000);
    }
}

Test(blocks_commands, a_world_takes_far_more_energy_and_blasts_than_it_holds_at_once) {
    world *running = world_from("blocks:\n  spare: 16\n" LEGEND MAP);
    for (int round = 0; round < 5; round++) {
        for (int i = 1; i <= 16; i++)
            accepted(running, blast_at(3, 2e8f, formatted("{rays: %d}", 8 * (i + round))));
        expect_refused(running, blast_at(3, 1, NULL), "raise the key \"spare\"");
        stepped(running, 36);
    }
    cr_expect_eq(running->events.count, 80);
    cr_expect_eq(outcome_of(running).energy, 16000000000);
    cr_expect_eq(imbalance(outcome_of(running)), 0);
}

Test(blocks_commands, a_fill_sets_cells_from_memory_and_its_explosives_go_off) {
    world *running = world_from("blocks:\n  size: [8, 3]\n  spare: 3\n" LEGEND);
    const uint16_t cells[] = {2, 1, 0, 0, 2, 0, 0, 0, 1, 2};
    for (int round = 1; round <= 4; round++) {
        accepted(running, row_of(-1, 10, "[., w, T]", cells));
        stepped(running, 0);
        cr_expect(health_at(running, 0, 1) == 800 && health_at(running, 3, 1) == 50 &&
                  health_at(running, 7, 1) == 800 && health_at(running, 1, 1) == 0);
        accepted(running, blast_at(4, 1000, NULL));
        cr_expect_eq(outcome_of(stepped(running, 250)).energy, (int64_t)round * 10000);
    }
    /* One that is taken away whole does not go off. */
    accepted(running, row_of(3, 1, "[T]", &cells[2]));
    accepted(stepped(running, 1), row_of(3, 1, "[.]", &cells[2]));
    cr_expect_eq(outcome_of(ended(running)).energy, 40000);
}

Test(blocks_commands, what_cannot_be_done_is_refused_with_its_remedy) {
    world *running =
        world_from("blocks:\n  grids: [pressure]\n  spare: 2\n  capacity: 500\n" LEGEND MAP);
    const uint16_t cells[] = {0, 0, 0};
    expect_refused(running, blast_at(3, 0, NULL), "expected an energy over 0");
    expect_refused(running, blast_at(3, 9, "{model: lattice}"), "name it in the key \"grids\"");
    expect_refused(running, blast_at(3, 9, "{rays: 504}"), "raise the key \"capacity\"");
    expect_refused(running, blast_at(3, 9, "{hardnes: 3}"), "did you mean \"hardness\"");
    expect_refused(running, row_of(0, 3, "[x]", cells), "one character of \".Tw\"");
    expect_refused(running, row_of(0, 3, "[T]", cells), "raise the key \"spare\"");
    expect_refused(running, (command){.kind = COMMAND_HEAT}, "blocks takes no heat");
    accepted(running, blast_at(-0.6f, 9, NULL));
    cr_expect_eq(outcome_of(ended(running)).energy, 0);
    accepted(running, blast_at(3, 3e9f, "{model: pressure}"));
    expect_refused(running, blast_at(3, 3e9f, NULL), "the limit is 4294967295");
}

Test(blocks_commands, a_blast_off_the_map_needs_no_room_but_its_keys_are_checked) {
    world *running = world_from(SMALL LEGEND MAP);
    accepted(running, blast_at(-5, 9, "{rays: 16}"));
    expect_refused(running, blast_at(-5, 9, "{rays: 7}"), "a multiple of 8");
    cr_expect_eq(outcome_of(ended(running)).energy, 0);
}

#define TWO_BLASTS   \
    SMALL LEGEND MAP \
        "  blasts: [{cell: [3, 1]}, {cell: [0, 0], time: 0.4, model: pressure, range: 0.1}]\n"

Test(blocks_done, a_run_ends_at_one_substep_whatever_the_batch_and_later_ones_change_nothing) {
    const scene *source = scene_from_text(TWO_BLASTS);
    world *single = ended(world_with(source, (world_options){.ref = {.threads = 1}, .batch = 1}));
    cr_expect_eq(single->substep, 100 + 4 + 1);
    cr_expect_eq(single->events.count, 2);
    const uint64_t hash = world_hash(single);
    const uint32_t batches[] = {0, 7, 4096};
    for (size_t i = 0; i < COUNT_OF(batches); i++) {
        world *batched = ended(ended(world_with(
            source, (world_options){.ref = {3, .divide_all = i == 1}, .batch = batches[i]})));
        cr_expect(batched->substep == single->substep && world_hash(batched) == hash, "batch %u",
                  batches[i]);
    }
    cr_expect_eq(world_hash(stepped(single, 50)), hash);
    cr_expect_eq(single->substep, 155);
}

Test(blocks_done, a_late_blast_is_due_at_its_time_by_the_rounded_substep) {
    const scene *source = scene_from_text(
        SMALL LEGEND MAP "  substep: 1.00004e-5\n  blasts: [{cell: [3, 1], time: 1000}]");
    const blocks_scene *blocks = source->setup;
    cr_expect_float_eq(scene_seconds(source, blocks_due(blocks->charges)), 1000, 1e-5);
}

static double steps_of(const char *arguments) {
    const command_result result = shell("brisance run %s --json --threads 1", arguments);
    expect_status(result, 0);
    return json_figure_at(parsed(result.out), "steps");
}

Test(blocks_done, a_duration_or_a_count_of_steps_goes_on_past_it) {
    write_scratch("two.yaml", TWO_BLASTS);
    cr_expect_eq(steps_of("two.yaml"), 105);
    cr_expect_eq(steps_of("two.yaml --out pictures"), 105);
    cr_expect(os_is_file(scratch("pictures/rays.png")) &&
              os_is_file(scratch("pictures/damage.png")));
    cr_expect_eq(steps_of("two.yaml --steps 300"), 300);
    cr_expect_eq(steps_of("two.yaml --set duration=1"), 250);
}

static void expect_one_clamp_and_a_whole_ledger(world *running, double capacity) {
    const blocks_outcome all = outcome_of(ended(running));
    cr_expect_gt(all.damage, 0);
    cr_expect_eq(all.live, 0);
    cr_expect_eq(imbalance(all), 0);
    int clamps = 0;
    for (size_t i = 0; i < running->events.count; i++)
        clamps += running->events.items[i].kind == BLOCKS_CLAMPED_EVENT &&
                  (double)running->events.items[i].value == capacity;
    cr_expect_eq(clamps, 1);
}

Test(blocks_done, rays_that_divide_past_the_capacity_are_dropped_and_an_event_says_so) {
    expect_one_clamp_and_a_whole_ledger(world_from("blocks:\n  capacity: 361\n" LEGEND MAP
                                                   "  blasts: [{cell: [3, 1], energy: 20000}]"),
                                        361);
}

Test(blocks_done, blasts_whose_rays_find_the_list_full_stop_no_world) {
    world *running = world_from("blocks:\n  capacity: 720\n" LEGEND MAP);
    accepted(running, blast_at(3, 20000, NULL));
    /* By now some rays have divided, so the second blast's 360 do not all fit. */
    accepted(stepped(running, 4), blast_at(3, 20000, NULL));
    expect_one_clamp_and_a_whole_ledger(stepped(running, 1), 720);
}
