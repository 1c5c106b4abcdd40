/* What commands do to a fireball, and the events that it emits. */
#include "tests/systems/fireball/support.h"

#define TWO_COLD_BALLS                                                                      \
    "cells: [48, 16], fuel: [{center: [2, 1], radius: 0.5, particles: 300}, {center: [10, " \
    "2], radius: 0.25, particles: 100}]"

static command spawn_of(const char *keys) {
    return with_keys(COMMAND_SPAWN, keys);
}

Test(fireball_commands, a_ball_emits_one_blast_whether_its_fuse_or_a_neighbour_lights_it) {
    world *fire = fire_with("cells: [24, 16, 12], fuel: [{center: [2, 1, 1.5], radius: 0.6, "
                            "particles: 900, ignite_at: 0.2}, {center: [3.1, 1, 1.5], radius: 0.3, "
                            "particles: 90}]");
    run_for(fire, 1.5);
    cr_assert_eq(fire->events.count, 2);
    const event first = fire->events.items[0], second = fire->events.items[1];
    cr_expect(first.time == 7 && first.object == 0 && first.x == 2 && first.y == 1 &&
              first.z == 1.5f);
    expect_near((double)first.value, 4 * M_PI / 3 * 0.6 * 0.6 * 0.6, 1e-6);
    cr_expect(second.time > first.time && second.object == 1);
}

Test(fireball_commands, a_blast_lights_and_throws_just_the_fuel_within_its_radius) {
    world *fire = fire_with(TWO_COLD_BALLS ", burn_time: 0.05, raw: {drag: 0}");
    const double centre[3] = {1.5, 1};
    accepted(fire, (command){COMMAND_BLAST, {1.5f, 1}, 0.5f, .strength = 3});
    int within = 0;
    for (int i = 0; i < 400; i++) {
        const fireball_particle own = particle_of_fire(fire, i);
        const double away = distance_between(own.position, centre);
        within += away <= 0.5;
        for (int axis = 0; axis < 2; axis++)
            expect_near(own.velocity[axis],
                        away <= 0.5 ? 3 * (own.position[axis] - centre[axis]) / away : 0, 1e-3);
    }
    run_for(fire, 1.0 / 30);
    cr_expect_gt(within, 50);
    cr_expect_eq(outcome_of_fire(fire).states[FIREBALL_UNIGNITED], 400 - within);
    cr_assert_eq(fire->events.count, 1);
    cr_expect_eq(fire->events.items[0].time, 1);
}

Test(fireball_commands, commands_give_the_bits_of_the_same_script) {
    world *scripted =
              fire_with(TWO_COLD_BALLS ", blasts: [{time: 0.1, position: [2, 1.25], radius: "
                                       "0.5, strength: 5}], heat: [{time: 0.2, position: [10, 2], "
                                       "radius: 1, temperature: 800}]"),
          *commanded = fire_with(TWO_COLD_BALLS);
    run_for(scripted, 0.4);
    run_for(commanded, 0.1);
    accepted(commanded, (command){COMMAND_BLAST, {2, 1.25f}, 0.5f, .strength = 5});
    run_for(commanded, 0.1);
    accepted(commanded, (command){COMMAND_HEAT, {10, 2}, 1, .strength = 800});
    run_for(commanded, 0.2);
    cr_expect_eq(world_hash(scripted), world_hash(commanded));
    cr_expect_eq(commanded->events.count, 2);
}

Test(fireball_commands, heat_lights_fuel_only_from_its_ignition_temperature) {
    world *fire = fire_with(TWO_COLD_BALLS);
    accepted(fire, (command){COMMAND_HEAT, {2, 1}, 1, .strength = 440});
    expect_near(outcome_of_fire(fire).peak_temperature, 440, 0);
    accepted(fire, (command){COMMAND_HEAT, {10, 2}, 0.5f, .strength = 460});
    run_for(fire, 0.2);
    cr_expect_eq(outcome_of_fire(fire).states[FIREBALL_UNIGNITED], 300);
    cr_assert_eq(fire->events.count, 1);
    cr_expect_eq(fire->events.items[0].object, 1);
}

Test(fireball_commands, a_blast_of_any_size_or_place_is_safe) {
    world *fire = fire_with(TWO_COLD_BALLS);
    const uint64_t before = world_hash(fire);
    accepted(fire, (command){COMMAND_BLAST, {3e38f, 1}, 1, .strength = 1});
    accepted(fire, (command){COMMAND_BLAST, {6, 3}, 1, .strength = 1});
    cr_expect_eq(world_hash(fire), before);
    accepted(fire, (command){COMMAND_BLAST, {2, 1}, 3e38f, .strength = 3e38f});
    accepted(fire, (command){COMMAND_HEAT, {2, 1}, 3e38f, .strength = 3e38f});
    run_for(fire, 1);
    cr_expect_eq(outcome_of_fire(fire).states[FIREBALL_SPENT], 400);
    accepted(fire_with("cells: [8, 8], fuel: []"), (command){COMMAND_BLAST, {1, 1}, .radius = 1});
}

Test(fireball_commands, a_spawned_ball_burns_and_its_room_is_used_again_under_a_new_number) {
    world *fire = fire_with("cells: [24, 24], fuel: [], spare: 1, spare_particles: 500");
    const command lit = spawn_of("{center: [3, 1], radius: 0.5, particles: 400, ignite_at: 0.1}");
    uint32_t last = 0;
    for (uint32_t round = 0; round < 3; round++) {
        const uint32_t number = accepted(fire, lit), born = fire->substep;
        cr_expect_eq(outcome_of_fire(fire).states[FIREBALL_UNIGNITED], 400);
        expect_near(outcome_of_fire(fire).radius, 0.5 / sqrt(2), 0.02);
        expect_refused(fire, lit, "raise fireball.spare from 1");
        if (round)
            expect_refused(fire, removal(last), "no ball");
        run_for(fire, 3);
        expect_near(outcome_of_fire(fire).fuel_burnt, (round + 1) * M_PI / 4, 1e-3);
        cr_assert_eq(fire->events.count, round + 1);
        cr_expect_eq(fire->events.items[round].object, (int)number);
        cr_expect(fire->events.items[round].time > born &&
                  fire->events.items[round].time <= born + 4);
        accepted(fire, removal(number));
        last = number;
    }
}

Test(fireball_commands, a_removed_ball_cannot_be_lit) {
    world *fire = fire_with(TWO_COLD_BALLS);
    accepted(fire, removal(0));
    expect_refused(fire, removal(0), "no ball");
    accepted(fire, (command){COMMAND_BLAST, {2, 1}, .radius = 100});
    run_for(fire, 1);
    cr_expect_eq(outcome_of_fire(fire).states[FIREBALL_SPENT], 100);
    expect_near(outcome_of_fire(fire).fuel_burnt, M_PI / 16, 1e-5);
    cr_expect_eq(fire->events.count, 1);
}

Test(fireball_commands, a_bad_command_is_refused_with_its_cause) {
    world *fire = fire_with(TWO_COLD_BALLS ", spare: 2");
    expect_refused(fire, spawn_of("{center: [3, 1], radius: 0.6}"), "spare_radius of 0.5 m");
    expect_refused(fire, spawn_of("{center: [3, 1], radius: 0.5, particles: 5000}"),
                   "spare_particles, 4096");
    expect_refused(fire, spawn_of("{center: [3, 1], radius: 0.5, particles: 1}"), "may have from");
    expect_refused(fire, spawn_of("{center: [3, 9], radius: 0.5}"), "outside the world");
    expect_refused(fire, removal(2), "no ball");
    expect_refused(fire, (command){COMMAND_BLAST, .strength = -1}, "0 or more");
    expect_refused(fire, with_keys(COMMAND_BLAST, "{speed: 1}"), "fireball's blast takes no keys");
    expect_refused(fire, with_keys(COMMAND_TUNE, "{rise: 1}"), "takes no tune");
}
