/* A lab under play: abuse, embers, open edges, the wind and edits. */
#include "tests/systems/lab/support.h"

#define BLOCK "objects: [{material: solid, box: {min: [0.2, 0.4], max: [0.4, 0.6]}}]"

static double mean_speed(const world *lab) {
    double sum = 0;
    FOR_EACH_PARTICLE(particle, lab, 0)
    sum += hypot(particle_value(lab, "lab.velocity", 0, particle),
                 particle_value(lab, "lab.velocity", 1, particle));
    return sum / body_of(lab, 0)->count;
}

Test(lab_play, a_blast_within_a_solid_tears_it_apart_and_the_pieces_come_to_rest) {
    world *lab = after(lab_world(1,
                                 "cells: [64, 24], objects: [%s], blasts: [{position: [1, 0.2], "
                                 "radius: 1, strength: 1000}]",
                                 layer("solid", 0.8, 1.2, 0.4, "")),
                       0.2);
    const spread across = spread_of(lab, 0, "lab.position", 0);
    cr_expect_gt((across.most - across.least) * CELL, 1);
    expect_near(across.mean * CELL, 1, 0.1);
    cr_expect_lt(mean_speed(after(lab, 4)), 0.1);
}

Test(lab_play, a_keg_thrown_onto_a_corner_lands) {
    const world *lab =
        after(lab_world(1, "cells: [32, 24], terrain: [{box: {min: [0.8, 0], max: [0.9, 0.3]}}], "
                           "objects: [{material: sealed_charge, disc: {center: [0.78, 0.5], "
                           "radius: 0.12}, velocity: [0, -10]}]"),
              4);
    cr_expect_lt(outcome_of(lab, 0).centre[1], 0.35);
    cr_expect_lt(mean_speed(lab), 0.1);
}

Test(lab_play, a_keg_that_crowds_the_worlds_corners_bursts_and_an_event_says_so) {
    const world *lab = after(
        lab_world(1, "cells: [64, 32], objects: [%s]", layer(charges[KEG], 0.5, 1.5, 0.8, LIT)),
        1.5);
    cr_expect_gt(outcome_of(lab, 0).vented, body_of(lab, 0)->count / 2);
    cr_expect_eq(events_of_kind(lab, LAB_CLAMPED_EVENT), 1);
}

Test(lab_play, thousands_of_particles_on_one_node_still_fall) {
    world *lab = lab_world(1,
                           "cells: [16, 32], objects: [%s], edits: [{object: 0, offset: [-9, 9]}, "
                           "{object: 0, offset: [0.25, -0.2]}]",
                           layer("solid", 0, 0.53, 0.9, ""));
    const double start = outcome_of(stepped(lab, 0), 0).centre[1];
    expect_near(outcome_of(after(lab, 0.2), 0).centre[1], start - 9.8 * 0.2 * 0.2 / 2, 0.005);
    cr_expect_eq(events_of_kind(lab, LAB_CLAMPED_EVENT), 1);
}

Test(lab_play, burnt_tinder_leaves_embers_and_then_is_gone) {
    const char *format = "cells: [16, 12], embers: %s, objects: [%s]",
               *tinder = layer("tinder", 0.1, 0.4, 0.1, "temperature: 600");
    world *lab = after(wave_world(1, format, "true", tinder), 5),
          *ash = after(wave_world(1, format, "false", tinder), 5);
    cr_expect_gt(spread_of(lab, 0, "lab.temperature", 0).mean,
                 spread_of(ash, 0, "lab.temperature", 0).mean + 50);
    cr_expect_gt(spread_of(lab, 0, "lab.ember", 0).mean, 0);
    cr_expect_eq(outcome_of(after(lab, 8), 0).gone, body_of(lab, 0)->count);
    expect_near(air_at(lab, "air.temperature", 0.25, 0.05), 0, 1);
    cr_expect_eq(outcome_of(after(ash, 8), 0).gone, 0);
    cr_expect_eq(events_of_kind(lab, LAB_FIZZLE_EVENT), 0);
}

Test(lab_play, what_reaches_an_open_edge_leaves_and_takes_its_mass_along) {
    const char *format = "cells: [24, 24], gravity: [0, 0], open: [%s], edits: [{object: 0, "
                         "velocity: [%s]}], " BLOCK;
    const char *const edges_and_ways[][2] = {{"left", "-2, 0"}, {"right", "2, 0"}, {"top", "0, 2"}};
    for (size_t open = 0; open < 3; open++)
        for (size_t way = 0; way < 3; way++) {
            const world *lab =
                after(wave_world(1, format, edges_and_ways[open][0], edges_and_ways[way][1]), 0.4);
            cr_expect_eq(outcome_of(lab, 0).gone, open == way ? body_of(lab, 0)->count : 0);
            int64_t mass = 0;
            const int *sums = plan_values(&lab->plan, "lab.grid", 0);
            for (uint32_t i = 0; i < lab_node_count(lab->scene->setup); i++)
                mass += sums[LAB_SUMS * i + LAB_MASS];
            expect_near((double)mass / (double)LAB_MASS_SCALE,
                        open == way ? 0 : body_of(lab, 0)->count, 0.01);
        }
}

Test(lab_play, the_air_follows_a_tuned_wind_at_the_rate_of_its_drag) {
    world *lab = wave_world(1, "cells: [16, 12], air: {draught: [1, 0]}, spare: 1, objects: []");
    accepted(lab, with_keys(COMMAND_TUNE, "{air: {draught: [-2, 0]}}"));
    expect_near(air_at(after(lab, 1), "air.velocity", 0.25, 0.2), -2 + 3 * exp(-1), 0.01);
    expect_near(air_at(after(lab, 7), "air.velocity", 0.25, 0.2), -2, 0.005);
    expect_refused(lab, with_keys(COMMAND_TUNE, "{air: {draught: [0, 0]}, detector: {floor: -1}}"),
                   "floor");
    expect_refused(lab_world(1, BLOCK), with_keys(COMMAND_TUNE, "{air: {draught: [1, 0]}}"),
                   "set lab.air.variable");
}

Test(lab_play, a_gust_does_at_its_time_what_the_tune_command_does) {
    const char *keys = "cells: [16, 12], air: {draught: [1, 0]}, spare: 1, objects: []";
    world *tuned = after(wave_world(1, "%s", keys), 0.1),
          *scripted = wave_world(1, "%s, gusts: [{time: 0.1, draught: [-2, 0.5]}]", keys);
    accepted(tuned, with_keys(COMMAND_TUNE, "{air: {draught: [-2, 0.5]}}"));
    cr_expect_eq(lane_hash(plan_find_lane(&after(scripted, 0.3)->plan, "air.velocity")),
                 lane_hash(plan_find_lane(&after(tuned, 0.2)->plan, "air.velocity")));
    cr_expect_lt(air_at(scripted, "air.velocity", 0.25, 0.2), 0.9);
    expect_text(scene_refusal("lab: {gusts: [{draught: [1, 0]}], " BLOCK "}"),
                "set lab.air.variable");
}

Test(lab_play, an_edit_moves_an_object_and_sets_or_adds_to_its_velocity) {
    world *lab = lab_world(1, "cells: [48, 32], gravity: [0, 0], " BLOCK);
    accepted(lab, with_keys(COMMAND_EDIT, "{offset: [0.2, 0.1], velocity: [1, 0]}"));
    expect_near(outcome_of(lab, 0).centre[1], 0.6, 1e-5);
    accepted(after(lab, 0.1), with_keys(COMMAND_EDIT, "{push: [1, -1]}"));
    accepted(after(lab, 0.1), with_keys(COMMAND_EDIT, "{velocity: [0, 0]}"));
    expect_near(outcome_of(after(lab, 0.1), 0).centre[0], 0.3 + 0.2 + 0.1 + 0.2, 1e-3);
    expect_near(outcome_of(lab, 0).centre[1], 0.5, 1e-3);
    expect_refused(lab, (command){COMMAND_EDIT, .keys = keys_of("{push: [1, 0]}"), .object = 1},
                   "1");
    expect_text(scene_refusal("lab: {edits: [{object: 1, push: [1, 0]}], " BLOCK "}"),
                "there is no object 1");
}

/* On both sides of a crack, the way out is toward it. */
Test(lab_play, a_particle_moved_into_a_crack_too_narrow_for_it_comes_to_rest) {
    world *lab = lab_world(1, "cells: [24, 16], terrain: [{box: {min: [-1, -1], max: [0.397, "
                              "0.3]}}, {box: {min: [0.403, -1], max: [2, 0.3]}}], objects: "
                              "[{material: solid, disc: {center: [0.408, 0.408], radius: 0.01}}]");
    accepted(lab, with_keys(COMMAND_EDIT, "{offset: [0.003, -0.3]}"));
    const double before = particle_value(after(lab, 0.1), "lab.position", 0, 0);
    expect_near(particle_value(stepped(lab, 1), "lab.position", 0, 0), before, 0.01);
}

Test(lab_play, an_object_moved_into_terrain_comes_out_of_it) {
    world *lab =
        lab_world(1, "cells: [24, 24], terrain: [{box: {min: [-1, -1], max: [2, 0.3]}}], " BLOCK);
    accepted(lab, with_keys(COMMAND_EDIT, "{offset: [0, -0.2]}"));
    cr_expect_geq(spread_of(after(lab, 2), 0, "lab.position", 1).least * CELL, 0.3);
    cr_expect_lt(mean_speed(lab), 0.1);
}
