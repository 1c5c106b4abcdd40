/* What reaches a lab from outside, or from its own script: blasts, heat, tuning, spawning and
 * removal. */
#include "tests/systems/lab/support.h"

#include <string.h>

#define FLOATING "cells: [32, 24], gravity: [0, 0], "
#define BLOCK "{material: solid, box: {min: [0.2, 0.2], max: [0.8, 0.6]}}"
#define CRACKER "{material: firecracker, disc: {center: [0.5, 0.12], radius: 0.12}"

static command blast(float x, float y, float radius, float strength) {
    return (command){COMMAND_BLAST, {x, y}, radius, .strength = strength};
}

static void expect_same_lane(const world *one, const world *other, const char *name, int count) {
    for (uint32_t plane = 0; plane < plan_find_lane(&one->plan, name)->planes; plane++)
        cr_expect_arr_eq(plan_values(&one->plan, name, plane),
                         plan_values(&other->plan, name, plane), (size_t)count * sizeof(float),
                         "%s differs", name);
}

Test(lab_commands, a_blast_heats_and_pushes_by_a_parabola_and_twice_is_no_more) {
    world *lab = lab_world(1, FLOATING "objects: [" BLOCK "]");
    accepted(lab, blast(0.3f, 0.3f, 0.35f, 400));
    accepted(lab, blast(0.3f, 0.3f, 0.35f, 400));
    FOR_EACH_PARTICLE(i, lab, 0) {
        const double x = particle_value(lab, "lab.position", 0, i) * CELL - 0.3,
                     y = particle_value(lab, "lab.position", 1, i) * CELL - 0.3;
        const double distance = hypot(x, y), share = fmax(1 - pow(distance / 0.35, 2), 0);
        expect_near(particle_value(lab, "lab.temperature", 0, i), AMBIENT + 400 * share, 0.01);
        expect_near(particle_value(lab, "lab.velocity", 0, i), 4 * share * x / distance, 1e-3);
        expect_near(particle_value(lab, "lab.velocity", 1, i), 4 * share * y / distance, 1e-3);
    }
}

Test(lab_commands, each_blast_that_reaches_the_world_is_one_event) {
    world *lab = lab_world(1, FLOATING "objects: [" BLOCK "]");
    accepted(lab, blast(-1, 0.3f, 0.9f, 50));
    for (int i = 0; i < LAB_COMMANDED_BLASTS; i++)
        accepted(lab, blast(0.9f, 0.7f, 0.1f, 300 + (float)i));
    expect_refused(lab, blast(0.9f, 0.7f, 0.1f, 300), "64 in one substep");
    run_for(lab, SUBSTEP);
    accepted(lab, blast(-0.1f, 0.3f, 0.2f, 7));
    run_for(lab, 0.05);
    cr_assert_eq(lab->events.count, LAB_COMMANDED_BLASTS + 1);
    for (int i = 0; i < LAB_COMMANDED_BLASTS; i++)
        cr_expect(lab->events.items[i].time == 1 && lab->events.items[i].value == 300 + (float)i);
    const event last = lab->events.items[LAB_COMMANDED_BLASTS];
    cr_expect(last.kind == LAB_BLAST_EVENT && last.time == 2 && last.x == -0.1f && last.value == 7);
}

Test(lab_commands, a_commanded_blast_lights_a_charge_as_a_scripted_one_does) {
    world *scripted =
        lab_world(1, "cells: [32, 16], objects: [" CRACKER "}], blasts: [{time: 0.05, "
                     "position: [0.5, 0.25], radius: 0.5, strength: 300, speed: 1}]");
    world *commanded = lab_world(1, "cells: [32, 16], objects: [" CRACKER "}]");
    command given = blast(0.5f, 0.25f, 0.5f, 300);
    given.keys = keys_of("{speed: 1}");
    run_for(commanded, 0.05);
    accepted(commanded, given);
    run_for(commanded, 0.45);
    run_for(scripted, 0.5);
    expect_between(outcome_of(commanded, 0).first_vent, 0.1, 0.5);
    expect_same_lane(scripted, commanded, "lab.position", body_of(scripted, 0)->count);
}

Test(lab_commands, heat_raises_particles_and_air_within_its_radius_and_moves_nothing) {
    world *lab = lab_world(1, FLOATING "objects: [" BLOCK "]");
    accepted(lab, (command){COMMAND_HEAT, {0.2f, 0.2f}, 0.15f, .strength = 700});
    accepted(lab, (command){COMMAND_HEAT, {0.2f, 0.2f}, 0.15f, .strength = 500});
    const spread heat = spread_of(lab, 0, "lab.temperature", 0);
    cr_expect(heat.least == AMBIENT && heat.most == 700);
    expect_near((heat.mean - AMBIENT) / (700 - AMBIENT), M_PI * 0.15 * 0.15 / 4 / 0.24, 0.005);
    cr_expect_eq(air_at(lab, "air.temperature", 0.12, 0.2), 700 - AMBIENT);
    cr_expect_eq(air_at(lab, "air.temperature", 0.38, 0.2), 0);
    cr_expect_eq(spread_of(lab, 0, "lab.velocity", 0).most, 0);
}

Test(lab_commands, tuning_equals_starting_with_those_settings) {
    const char *const settings[] = {"enabled: false", "excursion: 60", "floor: 900",
                                    "baseline: 0.05", "cooldown: 0.1"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        const char *base = i == 1 ? "floor: 300" : "excursion: 90";
        const char *format =
            "cells: [32, 16], objects: [" CRACKER ", " LIT "}], detector: {%s, %s}";
        world *born = lab_world(1, format, base, settings[i]),
              *tuned = lab_world(1, format, base, "");
        cr_expect_neq(world_hash(born), world_hash(tuned));
        accepted(tuned, with_keys(COMMAND_TUNE, formatted("{detector: {%s}}", settings[i])));
        cr_expect_eq(world_hash(born), world_hash(tuned), "%s", settings[i]);
    }
}

Test(lab_commands, a_detector_that_starts_off_can_be_switched_on) {
    const char *keys =
        "cells: [32, 16], objects: [" CRACKER ", " LIT "}], detector: {enabled: false}";
    world *off = lab_world(1, "%s", keys), *on = lab_world(1, "%s", keys);
    accepted(on, with_keys(COMMAND_TUNE, "{detector: {enabled: true}}"));
    run_for(off, 0.5);
    run_for(on, 0.5);
    cr_expect_eq(events_of_kind(off, LAB_BLAST_EVENT), 0);
    cr_expect_eq(events_of_kind(on, LAB_BLAST_EVENT), 1);
}

Test(lab_commands, a_spawned_charge_behaves_as_one_in_the_scene_and_so_does_a_late_one) {
    const char *charge = CRACKER ", " LIT ", spin: 3, velocity: [0.2, 0.1]";
    world *born = lab_world(1, "cells: [32, 16], objects: [%s}]", charge);
    world *late = lab_world(1, "cells: [32, 16], objects: [%s, start: 0.05}]", charge);
    world *spawned = lab_world(1, "cells: [32, 16], objects: [], spare: 2");
    cr_expect_eq(accepted(spawned, with_keys(COMMAND_SPAWN, formatted("%s}", charge))), 0);
    run_for(born, 0.4);
    run_for(spawned, 0.4);
    run_for(late, 0.45);
    cr_expect_gt(outcome_of(spawned, 0).vented, 100);
    expect_same_lane(born, spawned, "lab.position", body_of(born, 0)->count);
    expect_same_lane(born, late, "lab.position", body_of(born, 0)->count);
    cr_assert_eq(spawned->events.count, born->events.count);
    cr_expect_arr_eq(spawned->events.items, born->events.items, born->events.count * sizeof(event));
}

Test(lab_commands, a_removed_object_is_gone_and_its_room_serves_the_next_under_a_new_number) {
    world *lab = lab_world(1, "cells: [32, 16], air: {exchange: false}, objects: [], spare: 1");
    const command charge = with_keys(COMMAND_SPAWN, CRACKER ", " LIT "}");
    const uint32_t first = accepted(lab, charge);
    const double first_vent = run_until_vent(lab, 0, 1);
    expect_refused(lab, charge, "raise lab.spare from 1");
    accepted(lab, removal(first));
    const uint32_t second = accepted(lab, charge);
    const double again = scene_seconds(lab->scene, lab->substep);
    cr_expect_neq(second, first);
    expect_refused(lab, removal(first), "no object 0");
    cr_expect_eq(outcome_of(lab, 0).vented, 0);
    expect_near(run_until_vent(lab, 0, 2), again + first_vent, 1e-9);
    cr_expect_eq(events_of_kind(lab, LAB_VENT_EVENT), 2);
    cr_expect_eq(lab->events.items[lab->events.count - 1].object, (int)second);
}

Test(lab_commands, what_stood_on_a_removed_object_falls_freely) {
    world *lab = lab_world(1, "cells: [16, 24], objects: ["
                              "{material: solid, box: {min: [0.1, 0.5], max: [0.3, 0.6]}}, "
                              "{material: solid, box: {min: [0.1, 0], max: [0.3, 0.5]}}]");
    accepted(lab, removal(1));
    run_for(lab, 0.2);
    expect_near(spread_of(lab, 0, "lab.velocity", 1).mean, -9.8 * 0.2, 0.01);
    expect_refused(lab, removal(1), "has been removed");
}

Test(lab_commands, bad_commands_are_refused_by_name_and_change_nothing) {
    world *lab = lab_world(1, FLOATING "objects: [" BLOCK "], spare: 1, spare_particles: 100");
    expect_refused(lab, blast(0.3f, 0.3f, 0.1f, 0), "expected over 0");
    expect_refused(lab, blast(0.3f, 0.3f, 1e30f, 1), "10000 m or less");
    expect_refused(lab, (command){COMMAND_HEAT, .strength = 5000}, "4000 at most");
    expect_refused(lab, (command){COMMAND_HEAT, .strength = 500, .keys = keys_of("{speed: 1}")},
                   "lab's heat takes no keys");
    expect_refused(lab, with_keys(COMMAND_TUNE, "{detector: {flor: 3}}"), "\"floor\"?");
    expect_refused(lab, with_keys(COMMAND_TUNE, "{detector: {cooldown: 0}}"), "under 0.1 s");
    expect_refused(lab, with_keys(COMMAND_TUNE, "{gravity: [0, 0]}"), "detector");
    expect_refused(lab, with_keys(COMMAND_SPAWN, CRACKER "}"), "lab.spare_particles from 100");
    expect_refused(lab, with_keys(COMMAND_SPAWN, CRACKER ", stop: 1}"), "scene's own objects");
    expect_refused(lab,
                   with_keys(COMMAND_SPAWN, "{material: peat, disc: {center: [9, 0], radius: 1}}"),
                   "outside the world");
    expect_refused(lab, with_keys(COMMAND_EDIT, "{}"), "expected velocity, push or offset");
}
