/* The scenes that a fireball refuses, and the files that it writes. */
#include "formats/png.h"
#include "formats/vdb.h"
#include "tests/systems/fireball/support.h"

#include <stdlib.h>

#define FUEL "fuel: [{center: [2, 1.5, 2], radius: 0.45, particles: 2000, ignite_at: 0}]"

static command_result run_scene(const char *keys, const char *flags) {
    write_scratch("fire.yaml", formatted("{version: 1, duration: 0.3, fireball: {%s}}", keys));
    return shell("brisance run fire.yaml --threads 1 %s", flags);
}

Test(fireball_files, a_bad_scene_gets_its_place_and_its_cause) {
    static const char *const cases[][2] = {
        {"cells: [32], fuel: []", "2 or 3 numbers"},
        {"cells: [2000, 2000, 2000], fuel: []", "the limit is"},
        {"cells: [32, 32], " FUEL, "center must be a list of 2 numbers"},
        {"cells: [32, 32], open: [front], fuel: []", "a 2D world has no front"},
        {"open: [tpo], fuel: []", "top"},
        {"cells: [8, 8, 8], " FUEL, "outside the world"},
        {"obstacles: [{sphere: {center: [2, 1.5, 2], radius: 1}}], " FUEL, "in an obstacle"},
        {"obstacles: [{box: {min: [0, 0, 0], max: [1, 0.1, 1]}}], fuel: []", "0.1 m thick"},
        {"obstacles: [{box: {min: [1, 1, 1], max: [0, 2, 2]}}], fuel: []", "the box is empty"},
        {"obstacles: [{cut: true}], fuel: []", "give one of box, sphere or cylinder"},
        {"raw: {stirring: 1}, fuel: []", "stirring moves nothing"},
        {"cells: [128, 128, 128], export: {vdb: true, refine: 5}, fuel: []", "lower export.refine"},
        {"raw: {lid: 1}, fuel: []", "a lid moves nothing"},
        {"raw: {diffusion: 1000}, fuel: []", "passes of diffusion"},
        {"raw: {ignition_temperature: 3000}, fuel: []", "under its flame"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const command_result result = run_scene(cases[i][0], "");
        expect_status(result, 2);
        expect_text(result.err, "fire.yaml:1:");
        expect_text(result.err, cases[i][1]);
    }
}

Test(fireball_files, random_scenes_are_accepted_and_burn) {
    for (uint32_t seed = 0; seed < 40; seed++) {
        text written = {0};
        failure why;
        fireball_write_random_scene(&written, seed);
        world *fire = world_from("%s", (char *)kept(text_finish(&written, &why), free));
        run_for(fire, 0.5);
        cr_expect_gt(outcome_of_fire(fire).fuel_burnt, 0);
    }
}

static image picture_at(const char *name) {
    image picture = {0};
    failure why;
    cr_assert(image_read_png(scratch(name), &picture, &why), "%s", why.message);
    kept(picture.pixels, free);
    return picture;
}

static const uint8_t *pixel_at(image picture, int x, int y) {
    return picture.pixels + (ptrdiff_t)4 * (y * picture.width + x);
}

Test(fireball_files, frames_show_flame_on_clear_and_the_flipbook_holds_them_in_rows) {
    const command_result result =
        run_scene("cells: [16, 16, 16], picture: {pixels: 48}, " FUEL, "--out o --fps 10");
    expect_status(result, 0);
    const image frame = picture_at("o/frame_00002.png"), sheet = picture_at("o/flipbook.png");
    const uint8_t *flame = pixel_at(frame, 24, 29);
    cr_expect(flame[3] == 255 && flame[0] > 180 && flame[0] > flame[1] && flame[1] > flame[2]);
    cr_expect_eq(pixel_at(frame, 1, 1)[3], 0);
    cr_assert(sheet.width == 96 && sheet.height == 96);
    cr_expect_arr_eq(pixel_at(sheet, 24, 48 + 29), flame, 4);
}

Test(fireball_files, an_obstacle_hides_the_flame_behind_it) {
    const command_result result =
        run_scene("cells: [16, 16, 16], picture: {pixels: 48, yaw: 0}, obstacles: [{box: {min: [1, "
                  "0, 3.5], max: [3, 3, 4]}}], " FUEL,
                  "--out o --fps 10");
    expect_status(result, 0);
    const uint8_t *stone = pixel_at(picture_at("o/frame_00002.png"), 24, 29);
    cr_expect(stone[3] == 255 && stone[0] < stone[2]);
}

Test(fireball_files, the_particle_view_goes_from_blue_through_red_to_grey) {
    const command_result result = run_scene(
        "cells: [16, 16, 16], size: 1.5, rise: 0, picture: {pixels: 48, view: particles}, " FUEL,
        "--out o --fps 5 --steps 36");
    expect_status(result, 0);
    const uint8_t *unlit = pixel_at(picture_at("o/frame_00000.png"), 24, 29),
                  *lit = pixel_at(picture_at("o/frame_00001.png"), 24, 29),
                  *spent = pixel_at(picture_at("o/frame_00006.png"), 24, 29);
    cr_expect_gt(unlit[2], 2 * unlit[0]);
    cr_expect_gt(lit[0], 2 * lit[2]);
    cr_expect(spent[0] == spent[2] && spent[0] > 100);
}

Test(fireball_files, particles_are_exported_in_metres_and_a_rerun_removes_them) {
    static const char keys[] =
        "cells: [16, 16, 16], picture: {pixels: 16}, export: {ply: true, vdb: true}, " FUEL;
    const command_result first = run_scene(keys, "--out o --steps 1");
    expect_status(first, 0);
    size_t size = 0;
    failure why;
    const char *file =
        kept(os_read_file(scratch("o/particles_00000.ply"), 1 << 20, &size, &why), free);
    cr_assert(file);
    expect_text(file, "element vertex 2000\nproperty float x\n");
    const char *body = strstr(file, "end_header\n") + strlen("end_header\n");
    const float centre[] = {2, 1.5f, 2, 0, 0, 0, 293, 1};
    cr_assert_eq(size - (size_t)(body - file), 2000 * sizeof centre);
    cr_expect_arr_eq(body, centre, sizeof centre);
    cr_expect(os_is_file(scratch("o/volume_00001.vdb")));
    const command_result second = run_scene(keys, "--out o --steps 0");
    expect_status(second, 0);
    cr_expect(!os_is_file(scratch("o/volume_00001.vdb")) &&
              !os_is_file(scratch("o/particles_00001.ply")));
}

static char *printed_volume(const char *name) {
    if (shell("command -v vdb_print").status)
        cr_skip_test("vdb_print is absent; it is in libopenvdb-tools");
    const command_result result = shell("vdb_print -l %s", name);
    expect_status(result, 0);
    return result.out;
}

Test(fireball_files, vdb_print_finds_each_voxel_of_a_volume_wider_than_128) {
    static float values[11][140][150];
    values[1][2][3] = 0.25f;
    values[10][139][149] = 7.5f;
    values[4][9][130] = 1;
    const vdb_grid grid = {"density",           values[0][0], {150, 140, 11},
                           {1, 150, 150 * 140}, 0.5,          false};
    failure why;
    cr_assert(vdb_write(scratch("wide.vdb"), &grid, 1, &why), "%s", why.message);
    const char *printed = printed_volume("wide.vdb");
    expect_text(printed, "[3, 2, 1] -> [149, 139, 10]");
    expect_text(printed, "Leaf(3 x 8^3)");
    expect_text(printed, "Min value: 0.25");
    expect_text(printed, "Max value: 7.5");
    expect_text(printed, "voxel size: 0.5");
}

Test(fireball_files, vdb_print_reads_a_run_from_its_empty_first_frame_on) {
    const command_result result =
        run_scene("cells: [160, 12, 10], picture: {pixels: 16}, export: {vdb: true}, fuel: "
                  "[{center: [39, 1, 1], radius: 0.4, particles: 500, ignite_at: 0}]",
                  "--out o --fps 5");
    expect_status(result, 0);
    const char *empty = printed_volume("o/volume_00000.vdb"),
               *burning = printed_volume("o/volume_00001.vdb");
    expect_text(empty, "Name: temperature");
    expect_text(burning, "Name: density");
    expect_text(burning, "-> [159, ");
}
