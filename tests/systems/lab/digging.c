/* Terrain that changes: craters, dirt, levels and fills. */
#include "tests/systems/lab/support.h"

#include "systems/lab/terrain_layout.h"

#define KEG_AREA (3.14159265 * 0.12 * 0.12)
#define HOLLOW ", {disc: {center: [0.6, 0.5], radius: 0.14}, cut: true}"
#define LEGEND "legend: {s: {hardness: 1, colour: [120, 80, 40]}, R: {colour: [9, 9, 9]}}, "
#define BALL "objects: [{material: solid, disc: {center: [0.25, 0.4], radius: 0.06}}]"

static world *keg_at(int seed, double y, double ground, const char *hardness, const char *more) {
    return wave_world(
        seed,
        "cells: [36, 32], terrain: [{box: {min: [-1, -1], max: [9, %g]}, %s}%s], objects: "
        "[{material: sealed_charge, disc: {center: [0.6, %g], radius: 0.12}, " LIT "}]",
        ground, hardness, more, y);
}

static double kegs_dug(world *lab) {
    return lab_carved(lab->scene->setup, &after(lab, 0.6)->plan) / KEG_AREA;
}

/* To the terrain, in cells, from a place in cells. */
static double clearance_at(const world *lab, double x, double y) {
    const int pitch = lab_node_pitch(lab->scene->setup), left = (int)x, low = (int)y;
    const float *node_values = (const float *)plan_values(&lab->plan, "lab.distance", 0) +
                               (ptrdiff_t)(low + 1) * pitch + left + 1;
    return ((double)node_values[0] * (left + 1 - x) + (double)node_values[1] * (x - left)) *
               (low + 1 - y) +
           ((double)node_values[pitch] * (left + 1 - x) +
            (double)node_values[pitch + 1] * (x - left)) *
               (y - low);
}

Test(lab_digging, a_keg_digs_soft_ground_more_when_buried_and_less_the_harder_it_is) {
    for (int seed = 901; seed <= 908; seed++) {
        const double soft = kegs_dug(keg_at(seed, 0.62, 0.5, "hardness: 1", "")),
                     buried = kegs_dug(keg_at(seed, 0.5, 1, "hardness: 1", HOLLOW));
        cr_log_info("on soil %.2f, buried %.2f", soft, buried);
        cr_expect_geq(soft, 1);
        cr_expect_gt(buried, 2 * soft);
    }
    expect_between(kegs_dug(keg_at(1, 0.62, 0.5, "hardness: 8", "")), 0.05, 0.6);
}

Test(lab_digging, rock_loses_nothing_and_shields_the_soil_under_it) {
    world *lab =
        keg_at(1, 0.62, 0.44, "hardness: 0.01", ", {box: {min: [-1, 0.44], max: [9, 0.5]}}");
    const uint64_t before = lane_hash(plan_find_lane(&stepped(lab, 1)->plan, "air.solid"));
    cr_expect_eq(kegs_dug(lab), 0);
    cr_expect_gt(outcome_of(lab, 0).vented, 100);
    cr_expect_eq(lane_hash(plan_find_lane(&lab->plan, "air.solid")), before);
}

Test(lab_digging, a_buried_kegs_crater_is_round_and_its_area_is_what_the_summary_says) {
    world *lab = keg_at(901, 0.5, 1, "hardness: 1", HOLLOW);
    const double dug = kegs_dug(lab) * KEG_AREA;
    enum { SPOKES = 32 };
    double radii[SPOKES], area = 0;
    for (int spoke = 0; spoke < SPOKES; spoke++) {
        const double angle = 2 * 3.14159265 * spoke / SPOKES;
        radii[spoke] = 0;
        while (clearance_at(lab, 18 + radii[spoke] * cos(angle), 14.5 + radii[spoke] * sin(angle)) >
               (double)LAB_SKIN)
            radii[spoke] += 0.02;
        area += 3.14159265 * pow(radii[spoke] * CELL, 2) / SPOKES;
    }
    /* A square is 1.41 times as wide one way as another. */
    for (int spoke = 0; spoke < SPOKES / 2; spoke++)
        expect_near((radii[spoke] + radii[spoke + SPOKES / 2]) / 2 * CELL / sqrt(area / 3.14159265),
                    1, 0.07);
    expect_near(dug, area - 3.14159265 * pow(0.14 - (double)LAB_SKIN * CELL, 2), 0.06 * dug);
}

static int clods_above(const world *lab, double height) {
    int count = 0;
    for (int clod = 0; clod < LAB_CLODS; clod++)
        count += particle_value(lab, "lab.dirt", LAB_DIRT_FLYING, clod) > 0 &&
                 particle_value(lab, "lab.dirt", LAB_DIRT_POSITION + 1, clod) * CELL > height;
    return count;
}

Test(lab_digging, a_crater_throws_dirt_which_lands_and_the_air_fills_the_hole) {
    world *lab = after(keg_at(1, 0.62, 0.5, "hardness: 1", ""), 0.4);
    cr_expect_gt(clods_above(lab, 0.55), 20);
    cr_expect_gt(air_at(lab, "air.temperature", 0.6, 0.44), 100);
    cr_expect_eq(air_at(lab, "air.temperature", 0.6, 0.1), 0);
    cr_expect_eq(clods_above(after(lab, 1.6), -1), 0);
}

Test(lab_digging, rebuilt_walls_are_those_that_fixed_terrain_gets) {
    const char *keys = "cells: [27, 19], spare: 1, objects: [], terrain: [{box: {min: [0.2, -1], "
                       "max: [0.4, 0.3]}}, {box: {min: [0.6, 0.4], max: [2, 0.5]}}]";
    const world *fixed = stepped(wave_world(1, "%s", keys), 1),
                *rebuilt = stepped(wave_world(1, LEGEND "%s", keys), 1);
    const char *const names[] = {"air.weights", "air.weights1", "air.weights2", "air.weights3"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (int plane = 0; plane < 3; plane++)
            for (int k = 0; k < (int)plan_find_lane(&fixed->plan, names[i])->count; k++)
                expect_near(particle_value(rebuilt, names[i], plane, k),
                            particle_value(fixed, names[i], plane, k), 1e-6);
    for (int plane = 0; plane < 3; plane++)
        for (int y = 0; y <= 19; y++)
            for (int x = 0, first = (y + 1) * 30 + 1; x < 27; x++)
                expect_near(particle_value(rebuilt, "lab.walls", plane, first + x),
                            particle_value(fixed, "lab.walls", plane, first + x), 1e-5);
}

static command fill_of(int left, int bottom, int width, int height, const char *names,
                       const uint16_t *cells) {
    return (command){COMMAND_FILL, .keys = keys_of(names), .corner = {left, bottom, 0},
                     .size = {width, height, 1}, .cells = cells};
}

/* The ball bounces. */
static double lowest_within(world *lab, double seconds) {
    double lowest = HUGE_VAL;
    for (int substep = 0; substep < seconds / SUBSTEP; substep++)
        lowest = fmin(lowest, outcome_of(stepped(lab, 1), 0).centre[1]);
    return lowest;
}

Test(lab_digging, a_ball_stays_on_a_painted_ledge_and_falls_once_that_is_dug_cell_by_cell) {
    static const uint16_t cells[40] = {0};
    world *lab = wave_world(1, "cells: [16, 16], " LEGEND BALL);
    accepted(lab, fill_of(-2, 7, 20, 1, "[s]", cells));
    expect_near(lowest_within(lab, 0.8), 8 * CELL + 0.06, 0.02);
    for (int x = 3; x < 12; x++)
        accepted(lab, fill_of(x, 7, 1, 1, "['.']", cells));
    expect_near(lowest_within(lab, 0.5), 0.06, 0.02);
    cr_expect_eq(lab_carved(lab->scene->setup, &lab->plan), 0);
}

static const char *level_text(void) {
    return "map: "
           "\"........\\n........\\n........\\n......RR\\n......RR\\nsss..sss\\nsss.."
           "sss\\nssssRsss\", ";
}

Test(lab_digging, a_picture_a_map_and_a_fill_give_one_level) {
    const world *mapped =
        stepped(wave_world(1, LEGEND "%s spare: 1, objects: []", level_text()), 1);
    const uint8_t *level = ((const lab_scene *)mapped->scene->setup)->level;
    cr_expect(level[4] == 'R' && level[8] == 's' && level[7 * 8] == 0, "the last row is the floor");
    uint8_t pixels[8][8][IMAGE_CHANNELS] = {0};
    uint16_t cells[8 * 8];
    for (int cell = 0; cell < 8 * 8; cell++) {
        cells[cell] = level[cell] == 's' ? 1 : level[cell] == 'R' ? 2 : 0;
        memcpy(pixels[7 - cell / 8][cell % 8],
               (const uint8_t[][IMAGE_CHANNELS]){
                   {1, 2, 3, 0}, {120, 80, 40, 255}, {9, 9, 9, 255}}[cells[cell]],
               IMAGE_CHANNELS);
    }
    failure why;
    cr_assert(image_write_png(scratch("level.png"), &(image){8, 8, (uint8_t *)pixels}, &why));
    const world *drawn =
        stepped(wave_world(1, LEGEND "image: %s, spare: 1, objects: []", scratch("level.png")), 1);
    cr_expect_eq(world_hash(drawn), world_hash(mapped));
    world *filled = wave_world(1, LEGEND "cells: [8, 8], spare: 1, objects: []");
    accepted(filled, fill_of(0, 0, 8, 8, "['.', s, R]", cells));
    const char *const names[] = {"lab.kind", "lab.distance", "lab.walls", "air.room"};
    stepped(filled, 1);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        cr_expect_eq(lane_hash(plan_find_lane(&filled->plan, names[i])),
                     lane_hash(plan_find_lane(&mapped->plan, names[i])), "%s", names[i]);
}

Test(lab_digging, an_object_can_be_spawned_in_a_crater_that_a_blast_has_dug) {
    world *lab = wave_world(1, "cells: [24, 24], spare: 1, objects: [], terrain: [{box: {min: [-1, "
                               "-1], max: [9, 0.5]}, hardness: 1}]");
    accepted(lab, (command){COMMAND_BLAST, {0.4f, 0.5f}, 0.2f, .strength = 500});
    expect_between(
        lab_carved(lab->scene->setup, &after(lab, 0.4)->plan) / (3.14159265 * 0.2 * 0.2 / 2), 1, 4);
    accepted(lab, with_keys(COMMAND_SPAWN,
                            "{material: solid, disc: {center: [0.4, 0.42], radius: 0.05}}"));
    expect_between(outcome_of(after(lab, 0.5), 0).centre[1], 0.1, 0.38);
}

Test(lab_digging, a_bad_level_or_fill_is_refused_with_its_cause) {
    const struct {
        const char *keys, *cause;
    } cases[] = {
        {formatted(LEGEND "%s cells: [9, 8]", level_text()),
         "the map has 8 x 8 cells; give the same"},
        {formatted("%s legend: {s: {}}", level_text()),
         "\"R\" is not in the legend; expected one character of \".s\""},
        {"map: \"........\\n...\"", "this row has 3 cells; expected 8"},
        {"map: \"..\\n..\"", "expected 8 to 2048 along each side"},
        {"map: x, image: y", "give map or image, not both"},
        {"legend: {ab: {}}", "one visible ASCII character"},
        {"legend: {s: {hardness: 0}}", "0.01"},
        {"terrain: [{disc: {center: [1, 1], radius: 1}, cut: true, hardness: 1}]",
         "a cut has no hardness"},
        {"fills: [{corner: [0, 0], size: [1, 1], with: s}]", "the terrain is fixed"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(scene_refusal(formatted("lab: {spare: 1, objects: [], %s}", cases[i].keys)),
                    cases[i].cause);
    static const uint16_t cells[1] = {0};
    expect_refused(wave_world(1, "cells: [16, 16], " BALL), fill_of(0, 0, 1, 1, "['.']", cells),
                   "give the lab a legend");
    world *lab = wave_world(1, "cells: [16, 16], " LEGEND BALL);
    expect_refused(lab, fill_of(0, 0, 1, 1, "[x]", cells), "one character of \".Rs\"");
    const uint64_t before = world_hash(lab);
    accepted(lab, fill_of(INT32_MAX, INT32_MIN, 1, 1, "[s]", cells));
    cr_expect_eq(world_hash(lab), before);
}
