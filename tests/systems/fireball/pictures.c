/* Smoke in pictures, flipbooks and volumes. */
#include "core/numeric.h"
#include "render/adaptive.h"
#include "render/fireball_view.h"
#include "render/smoke_sample.h"
#include "render/solid_rays.h"
#include "tests/systems/fireball/support.h"

#include <stdlib.h>

#define BALL "fuel: [{center: [2, 1, 2], radius: 0.35, particles: 1500, ignite_at: 0}]"

static image picture_at(const char *name) {
    image picture = {0};
    failure why;
    cr_assert(image_read_png(scratch(name), &picture, &why), "%s", why.message);
    kept(picture.pixels, free);
    return picture;
}

/* Fills the cells of some rows and columns, through all layers. */
static void put_soot(const world *fire, rectangle cells, double soot) {
    const air_grid grid = fireball_grid(keys_of_fire(fire));
    for (int z = 1; z <= (grid.slab ? grid.layers : 1); z++)
        for (int y = cells.y; y < cells.y + cells.height; y++)
            for (int x = cells.x; x < cells.x + cells.width; x++)
                ((float *)plan_values(&fire->plan, "air.soot", 0))[air_cell_at(grid, x, y, z)] =
                    (float)soot;
}

Test(fireball_pictures, cold_smoke_stops_light_by_beers_law_and_has_one_colour_at_any_thickness) {
    static const double depths[] = {0.05, 0.4, 1, 8};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        const world *fire =
            fire_with("cells: [16, 16, 16], open: [], raw: {soot_yield: 0.01}, fuel: [], "
                      "picture: {pixels: 48, yaw: 0, pitch: 0, detail: 0}");
        put_soot(fire, (rectangle){1, 1, 16, 16}, depths[i] / 4);
        const image picture = picture_of(fire);
        const uint8_t *pixel = image_pixel(&picture, 24, 24);
        expect_near(pixel[IMAGE_ALPHA] / 255.0, 1 - exp(-depths[i]), 0.03);
        expect_between(pixel[0], 20, 57); /* from shaded to sunlit */
    }
}

Test(fireball_pictures, smoke_fades_toward_an_open_face_and_not_toward_a_wall) {
    const world *fire = fire_with("cells: [32, 32], open: [top], fuel: [{center: [1, 1], radius: "
                                  "0.8}], picture: {pixels: 128}");
    put_soot(fire, (rectangle){1, 1, 32, 32}, keys_of_fire(fire)->raw.soot_yield / 2);
    const image picture = picture_of(fire);
    double above = 0;
    for (int y = 0; y < 128; y++) {
        double mean = 0;
        for (int x = 0; x < 128; x++)
            mean += image_pixel(&picture, x, y)[IMAGE_ALPHA] / (255.0 * 128);
        expect_near(mean, above, 0.15); /* a flat cut would be a step of 1 */
        above = mean;
    }
    expect_between(above, 0.95, 1.0001);
}

/* Smoke has faded to nothing at the face by which a ray comes in. */
Test(fireball_pictures, smoke_that_fills_an_open_world_has_no_hole) {
    const world *fire = fire_with("cells: [16, 16, 16], raw: {soot_yield: 20}, fuel: [{center: [2, "
                                  "2, 2], radius: 0.5}], picture: {pixels: 96, detail: 2}");
    put_soot(fire, (rectangle){1, 1, 16, 16}, 20);
    const image picture = picture_of(fire);
    int holes = 0;
    for (int y = 38; y < 58; y++)
        for (int x = 38; x < 58; x++)
            holes += image_pixel(&picture, x, y)[IMAGE_ALPHA] < UINT8_MAX;
    cr_expect_eq(holes, 0, "%d", holes);
}

Test(fireball_pictures, a_ray_stops_where_the_distance_to_the_obstacles_first_reaches_zero) {
    const fireball_scene *fire =
        keys_of_fire(fire_with("cells: [16, 16, 16], fuel: [], obstacles: [{box: {min: [1, 0, 1], "
                               "max: [3, 2, 3]}}, {sphere: {center: [2, 2, 2], "
                               "radius: 1.1}}, {cylinder: {from: [0, 1, 1], to: [4, 2, 3], radius: "
                               "0.7}, cut: true}, {box: {min: [1.5, -1, 0], "
                               "max: [2.5, 1, 4]}, cut: true}, {cylinder: {from: [2, 0, 2], to: "
                               "[2, 3.5, 2], radius: 0.3}}]"));
    int hits = 0;
    for (uint32_t i = 0; i < 400; i++) {
        float drawn[6];
        for (uint32_t k = 0; k < 6; k++)
            drawn[k] = (float)setup_random(1, i, k);
        const vector way =
            i % 8 ? (vector){drawn[3] - 0.5f, drawn[4] - 0.5f, drawn[5] - 0.5f} : (vector){0, 1, 0};
        const ray line = {{4 * drawn[0], 4 * drawn[1], 4 * drawn[2]}, vector_unit(way)};
        double walked = 0, free = 1;
        while (walked < 5 && free > 1e-7) {
            free = solids_distance(fire->solids, fire->solid_count, 3,
                                   (double[]){(double)line.from.x + (double)line.way.x * walked,
                                              (double)line.from.y + (double)line.way.y * walked,
                                              (double)line.from.z + (double)line.way.z * walked});
            walked += fmax(free, 0);
        }
        expect_near((double)solids_first_hit(fire->solids, fire->solid_count, line, 0, 5),
                    fmin(walked, 5), 1e-3);
        hits += walked < 5;
    }
    expect_between(hits, 50, 350);
}

Test(fireball_pictures, a_warning_names_the_open_face_that_smoke_has_reached) {
    const world *fire = fire_with("cells: [12, 12], open: [right, top], fuel: []");
    char words[FRAME_WARNING_SIZE];
    put_soot(fire, (rectangle){1, 1, 11, 11}, keys_of_fire(fire)->raw.soot_yield);
    cr_expect_not(frame_warn(fire, words));
    put_soot(fire, (rectangle){5, 12, 1, 1}, keys_of_fire(fire)->raw.soot_yield);
    cr_assert(frame_warn(fire, words));
    expect_text(words, "open top face");
}

/* A slope, with a bright disc four pixels wide on it. */
static quad disc_on_slope(const void *context, int x, int row) {
    const int *centre = context;
    const float grey = hypot(x - centre[0], row - centre[1]) < 3 ? 1 : (float)(x + row) / 400;
    return (quad){grey, grey, grey, 1};
}

Test(fireball_pictures, sampling_few_pixels_keeps_slopes_and_small_shapes_wherever_they_fall) {
    static uint8_t pixels[45][70][IMAGE_CHANNELS];
    image picture = {70, 45, pixels[0][0]};
    for (int turn = 0; turn < 40; turn++) {
        const int centre[2] = {25 + turn, 2 + turn * 7 % 41};
        adaptive_fill(&picture, 6, disc_on_slope, centre);
        int wrong = 0;
        for (int row = 0; row < picture.height; row++)
            for (int x = 0; x < picture.width; x++)
                wrong +=
                    fabsf((float)pixels[row][x][0] - 255 * disc_on_slope(centre, x, row)[0]) > 1;
        cr_expect_leq(wrong, 5, "at (%d, %d), %d pixels", centre[0], centre[1],
                      wrong); /* of the disc's 25 */
    }
}

static command_result run_scene(const char *keys, const char *flags) {
    write_scratch("fire.yaml", formatted("{version: 2, duration: 0.5, fireball: {%s}}", keys));
    const command_result result = shell("brisance run fire.yaml --threads 1 --out o %s", flags);
    expect_status(result, 0);
    return result;
}

Test(fireball_pictures, a_run_warns_once_and_only_if_its_smoke_gets_out) {
    static const char keys[] =
        "cells: [12, 12], open: [%s], picture: {pixels: 16}, fuel: [{center: "
        "[0.5, 1], radius: 0.4, particles: 300, ignite_at: 0}]";
    const char *warning = strstr(run_scene(formatted(keys, "left"), "").err, "open left face");
    cr_assert(warning);
    cr_expect_null(strstr(warning, "warning"));
    cr_expect_null(strstr(run_scene(formatted(keys, ""), "").err, "smoke"));
}

static int noted(const char *name, size_t index) {
    const json_t *value = json_object_get(parsed(read_whole(scratch("o/flipbook.json"))), name);
    return (int)json_integer_value(json_is_array(value) ? json_array_get(value, index) : value);
}

static long alpha_in(image picture, rectangle part) {
    long sum = 0;
    for (int y = part.y; y < part.y + part.height; y++)
        for (int x = part.x; x < part.x + part.width; x++)
            sum += image_pixel(&picture, x, y)[IMAGE_ALPHA];
    return sum;
}

Test(fireball_pictures, a_cropped_flipbook_loses_nothing_and_leaves_one_clear_pixel) {
    run_scene("cells: [24, 24, 24], picture: {pixels: 96}, " BALL, "--fps 10");
    const image sheet = picture_at("o/flipbook.png");
    const int width = noted("tile", 0), height = noted("tile", 1), left = noted("crop", 0),
              top = noted("crop", 1);
    cr_assert(sheet.width == 3 * width && sheet.height == 2 * height && noted("frames", 0) == 6);
    long borders[4] = {0};
    for (int i = 0; i < 6; i++) {
        const image frame = picture_at(formatted("o/frame_%05d.png", i));
        const rectangle tile = {i % 3 * width, i / 3 * height, width, height};
        cr_expect_eq(alpha_in(sheet, (rectangle){tile.x + 1, tile.y + 1, width - 2, height - 2}),
                     alpha_in(frame, (rectangle){0, 0, 96, 96}));
        cr_expect_arr_eq(image_pixel(&sheet, tile.x, tile.y + height / 2),
                         image_pixel(&frame, left, top + height / 2),
                         (size_t)width * IMAGE_CHANNELS);
        borders[0] += alpha_in(sheet, (rectangle){tile.x + 1, tile.y, 1, height});
        borders[1] += alpha_in(sheet, (rectangle){tile.x + width - 2, tile.y, 1, height});
        borders[2] += alpha_in(sheet, (rectangle){tile.x, tile.y + 1, width, 1});
        borders[3] += alpha_in(sheet, (rectangle){tile.x, tile.y + height - 2, width, 1});
    }
    cr_expect(borders[0] && borders[1] && borders[2] && borders[3]);
    cr_expect_not(os_is_file(scratch("o/motion_00000.part")));
}

/* The mean place of a tile's alpha, once moved by its motion vectors if there are any. */
static vector centroid_of(image sheet, const image *motion, int index) {
    const int width = noted("tile", 0), height = noted("tile", 1), columns = noted("columns", 0);
    const float range =
        (float)json_figure_at(parsed(read_whole(scratch("o/flipbook.json"))), "motion_range");
    vector sum = {0};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const int across = index % columns * width + x, down = index / columns * height + y;
            const uint8_t *moved =
                motion ? image_pixel(motion, across, down) : (const uint8_t[]){128, 128};
            sum = vector_plus(sum,
                              (vector){(float)x + (float)((moved[0] - 128) * width) / 127 * range,
                                       (float)y + (float)((moved[1] - 128) * height) / 127 * range,
                                       1},
                              image_pixel(&sheet, across, down)[IMAGE_ALPHA]);
        }
    return vector_scaled(sum, 1 / sum.z);
}

Test(fireball_pictures, motion_vectors_lead_to_where_a_wind_has_taken_the_smoke_by_the_next_frame) {
    for (int axes = 2; axes <= 3; axes++) {
        world *fire = fire_2_with(
            "cells: [24, 24%s], open: [left, right, bottom, top], swirl: 0, turbulence: 0, "
            "raw: {soot_decay: 0, soot_yield: 8}, picture: {pixels: 96}, fuel: []",
            axes == 3 ? ", 4" : "");
        const air_grid grid = fireball_grid(keys_of_fire(fire));
        put_soot(fire, (rectangle){8, 8, 4, 4}, 4);
        /* Whole cells a substep, which keep the shape of the smoke. */
        for (uint32_t axis = 0; axis < 2; axis++)
            for (uint32_t cell = 0; cell < air_stored_cells(grid); cell++)
                ((float *)plan_values(&fire->plan, "air.velocity", axis))[cell] =
                    ((const float *)plan_values(&fire->plan, "air.weights", axis))[cell] > 0
                        ? (axis ? 7.5f : 15.0f)
                        : 0;
        failure why;
        cr_assert(os_make_folder(scratch("o"), &why));
        for (unsigned frame = 0; frame < 2; frame++) {
            const image picture = picture_of(fire);
            cr_assert(canvas_save(&picture, &why, FRAME_PATH, scratch("o"), frame) &&
                          frame_export(fire, scratch("o"), frame, frame == 1, &why),
                      "%s", why.message);
            run_for(fire, 1.0 / 30); /* briefly, as perspective bends a longer path */
        }
        const image sheet = picture_at("o/flipbook.png"),
                    motion = picture_at("o/flipbook_motion.png");
        const vector from = centroid_of(sheet, NULL, 0), to = centroid_of(sheet, NULL, 1),
                     led = centroid_of(sheet, &motion, 0);
        cr_expect(to.x > from.x + 4 && to.y < from.y - 2);
        expect_near((double)led.x, (double)to.x, 0.5);
        expect_near((double)led.y, (double)to.y, 0.5);
    }
}

/* The area of the surface of the smoke's voxels, over that of a ball of their volume. */
static double roughness(world *fire, int refine) {
    run_for(fire, 0.4);
    failure why;
    smoke *cloud =
        smoke_create(keys_of_fire(fire), &fire->plan, fire->substep, (smoke_options){0}, &why);
    cr_assert(cloud);
    const int side = cloud->grid.columns * refine;
    double voxels = 0, crossings = 0;
    for (int row = 0; row < side * side; row++)
        for (int x = 0, was = 0; x < side; x++) {
            const whole_quad voxel = {x, row % side, row / side};
            const quad at =
                smoke_within(cloud, __builtin_convertvector(voxel, quad) / (float)refine);
            const int is = smoke_clearance(cloud, at) <= 0 &&
                           smoke_sample(cloud, at)[SMOKE_SOOT] > 4 * cloud->thin;
            voxels += is;
            crossings += is != was;
            was = is;
        }
    smoke_destroy(cloud);
    const double ratio = crossings / (2 * M_PI * pow(voxels * 3 / (4 * M_PI), 2.0 / 3));
    cr_log_info("%.2f", ratio);
    return ratio;
}

Test(fireball_pictures, without_drawn_noise_version_1_is_a_bulb_and_version_2_has_billows) {
    static const char keys[] = "cells: [40, 40, 40], cell: 0.125, fuel: [{center: [2.5, 2, 2.5], "
                               "radius: 0.5, particles: 20000, ignite_at: 0}]";
    expect_between(roughness(fire_with("%s", keys), 2), 0.9, 1.15);
    expect_between(roughness(fire_2_with("%s", keys), 2), 1.3, 4);
}

/* The numbers after some words in what vdb_print says of one grid. */
static void read_printed(const char *grid, const char *words, double *numbers, int count) {
    if (shell("command -v vdb_print").status)
        cr_skip_test("vdb_print is absent; it is in libopenvdb-tools");
    char *next = strstr(shell("vdb_print -l o/volume_00001.vdb").out, formatted("Name: %s", grid));
    cr_assert(next && (next = strstr(next, words)), "%s of %s", words, grid);
    for (int i = 0; i < count; i++)
        numbers[i] = strtod(next + strcspn(next, "0123456789"), &next);
}

Test(fireball_pictures, a_fine_volume_stands_on_z_in_kilokelvin_with_its_flame_and_velocity) {
    static const char keys[] =
        "cells: [24, 40, 32], picture: {pixels: 16}, export: {vdb: true, ply: true, refine: 3, up: "
        "%s}, "
        "fuel: [{center: [2, 7, 3], radius: 0.35, particles: 1500, ignite_at: 0}]";
    double upright[6], lying[6], value = 0;
    run_scene(formatted(keys, "y"), "--steps 6 --fps 1");
    read_printed("density", "Bounding box", lying, 6);
    run_scene(formatted(keys, "z"), "--steps 6 --fps 1");
    read_printed("density", "Bounding box", upright, 6);
    const double turned[6] = {lying[0], 95 - lying[5], lying[1], lying[3], 95 - lying[2], lying[4]},
                 centre[3] = {2, 5, 7};
    cr_expect_arr_eq(upright, turned, sizeof turned);
    for (int axis = 0; axis < 3; axis++)
        expect_near((upright[axis] + upright[axis + 3] + 1) / 2 * 0.25 / 3, centre[axis], 0.4);
    read_printed("temperature", "Max value", &value, 1);
    expect_between(value, 1.5, 2.4);
    read_printed("flame", "Max value", &value, 1);
    expect_between(value, 0.45, 1);
    read_printed("velocity", "voxel size", &value, 1);
    cr_expect_eq(value, 0.25);
    size_t size = 0;
    failure why;
    const char *points =
        kept(os_read_file(scratch("o/particles_00000.ply"), 1 << 20, &size, &why), free);
    cr_expect_arr_eq(strstr(points, "end_header\n") + strlen("end_header\n"), ((float[]){2, 5, 7}),
                     3 * sizeof(float));
}
