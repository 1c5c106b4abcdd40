/* What a blast does to the picture, the lights and the camera, and that it does nothing else. */
#include "tests/systems/lab/support.h"

#include "render/blasts.h"
#include "render/frame.h"
#include "render/lab.h"

#include <stdlib.h>

/* An empty room, at two pixels a cell, with one blast of the usual power after a substep. */
static world *room(const char *picture, const char *more) {
    return lab_world(1,
                     "cells: [128, 64], objects: [], spare: 1, picture: {pixels: 256, %s}, "
                     "blasts: [{position: [2, 0.2], radius: 0.1, strength: 175}], %s",
                     picture, more);
}

/* Moves the clock alone, which is all that effects follow once their event is there. */
static image picture_at(world *lab, double age) {
    if (!lab->substep)
        run_for(lab, SUBSTEP);
    lab->substep = 1 + (uint32_t)lround(age / SUBSTEP);
    return picture_of(lab);
}

static int brightness(image picture, int x, int row) {
    const uint8_t *pixel = picture.pixels + 4 * (ptrdiff_t)(row * picture.width + x);
    return pixel[0] + pixel[1] + pixel[2];
}

/* The mean of a patch, which no one spark or crack can sway. */
static int brightness_at(const world *lab, image picture, double x, double y) {
    const lab_framing frame = lab_framing_of(lab->scene->setup);
    enum { PATCH = 9 };
    const int left = (int)(x / CELL * (double)frame.scale) - PATCH / 2,
              top = frame.height - frame.ground - (int)(y / CELL * (double)frame.scale) - PATCH / 2;
    int sum = 0;
    for (int i = 0; i < PATCH * PATCH; i++)
        sum += brightness(picture, left + i % PATCH, top + i / PATCH);
    return sum / (PATCH * PATCH);
}

static const json_t *effects_of_chain(const char *arguments) {
    const command_result result =
        shell("brisance run lab.chain --json --threads 1 --set duration=0.8 %s", arguments);
    expect_status(result, 0);
    const json_t *trace = parsed(result.out);
    const json_t *objects =
        json_object_get(json_object_get(json_object_get(trace, "summary"), "lab"), "objects");
    cr_expect_gt(json_figure_at(json_array_get(objects, 1), "vented"), 0);
    return json_object_get(trace, "effects");
}

/* Without the detector the charges still go off, but nothing tells of them. */
Test(effects, a_chain_of_scene_charges_has_lights_flash_and_trauma_thanks_to_the_detector) {
    const json_t *seen = effects_of_chain(""),
                 *unseen = effects_of_chain("--set lab.detector.enabled=false");
    cr_expect_eq(json_figure_at(seen, "peak_lights"), 2);
    const char *const levels[] = {"lights",      "flash",      "trauma",
                                  "peak_lights", "peak_flash", "peak_trauma"};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        cr_expect_gt(json_figure_at(seen, levels[i]), 0.1, "%s", levels[i]);
        cr_expect_eq(json_figure_at(unseen, levels[i]), 0, "%s", levels[i]);
    }
}

Test(effects, levels_follow_their_formulas_in_any_rounding_mode_and_end_at_zero) {
    world *lab = room("", "");
    cr_expect_eq(effects_now(lab).lights, 0);
    run_for(lab, SUBSTEP);
    for (uint32_t age = 0; age < 600; age += 13) {
        lab->substep = 1 + age;
        const effect_levels now = effects_now(lab);
        cr_expect_eq(now.lights, age * SUBSTEP < 0.7);
        expect_near(now.flash, 0.8 * pow(fmax(1 - age * SUBSTEP / 0.15, 0), 2), 1e-6);
        expect_near(now.trauma, 0.6 * fmax(1 - age * SUBSTEP / 0.9, 0), 1e-6);
        fesetround(FE_UPWARD);
        const effect_levels upward = effects_now(lab);
        fesetround(FE_TONEAREST);
        cr_expect(upward.flash == now.flash && upward.trauma == now.trauma);
    }
    const effect_levels peak = effects_peak(lab);
    cr_expect(peak.lights == 1 && peak.flash == 0.8 && peak.trauma == 0.6);
}

/* The height in pixels, over the blast, at which one picture most outshines the other. */
static double ring_in(image picture, image other) {
    int best = 0, best_row = 0;
    for (int row = 0; row < picture.height; row++) {
        const int more = brightness(picture, 120, row) - brightness(other, 120, row);
        best_row = more > best ? row : best_row;
        best = more > best ? more : best;
    }
    return 128 - 12 - best_row;
}

Test(effects, a_sedov_ring_grows_as_time_to_the_two_fifths_and_a_legacy_one_evenly) {
    world *sedov = room("rings: sedov", ""), *legacy = room("rings: legacy", "");
    const double ages[] = {0.09, 0.15, 0.25};
    for (size_t i = 0; i < COUNT_OF(ages); i++) {
        const image front = picture_at(sedov, ages[i]), pushed = picture_at(legacy, ages[i]);
        expect_near(ring_in(front, pushed), 128 * pow(ages[i] / 0.45, 0.4), 3);
        expect_near(ring_in(pushed, front), 128 * ages[i] / 0.45, 3);
    }
    cr_expect_eq(world_hash(sedov), world_hash(legacy));
}

Test(effects, a_blast_lights_the_room_and_a_wall_casts_a_shadow) {
    world *open = room("", ""), *dark = room("effects: false", "");
    world *walled = room("", "terrain: [{box: {min: [2.4, 0], max: [2.6, 1]}}]");
    const int lit = brightness_at(open, picture_at(open, 0.02), 3.3, 0.4);
    const int shaded = brightness_at(walled, picture_at(walled, 0.02), 3.3, 0.4);
    cr_expect_gt(lit, shaded + 20);
    cr_expect_gt(shaded, brightness_at(dark, picture_at(dark, 0.02), 3.3, 0.4) + 20);
}

Test(effects, the_scorch_stays_when_all_else_has_gone) {
    world *lab = room("", ""), *clean = room("effects: false", "");
    const image after = picture_at(lab, 3), before = picture_at(clean, 3);
    cr_expect_lt(2 * brightness_at(lab, after, 2, 0.25), brightness_at(clean, before, 2, 0.25));
    cr_expect_eq(brightness_at(lab, after, 3.5, 0.25), brightness_at(clean, before, 3.5, 0.25));
    cr_expect_arr_eq(after.pixels, picture_at(lab, 60).pixels,
                     (size_t)(4 * after.width * after.height));
}

enum { SIDE = 128, GROUND = 16 };

static film blank(int side) {
    failure why;
    film made;
    cr_assert(film_create(&made, side, side, &why));
    kept(made.values, free);
    return made;
}

typedef struct {
    int pixels, lowest, highest;
} marks;

static marks left_by(void (*draw)(const blast_list *, film *), float age) {
    film picture = blank(SIDE), clearance = blank(SIDE / COARSENESS);
    for (int y = 0; y < clearance.height; y++)
        for (int x = 0; x < clearance.width; x++)
            *film_row(&clearance, x, y).red = ((float)y + 0.5f) * COARSENESS - GROUND;
    draw(&(blast_list){&(blast){64, 48, 8, age, 1, 7}, 1, .clearance = &clearance}, &picture);
    marks found = {0, SIDE, 0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (*film_row(&picture, x, y).red > 0)
                found = (marks){found.pixels + 1, found.pixels ? found.lowest : y, y};
    return found;
}

Test(effects, foam_debris_and_sparks_fly_stay_above_the_ground_and_go) {
    const marks flying = left_by(blasts_draw_debris_and_foam, 0.3f),
                fallen = left_by(blasts_draw_debris_and_foam, 2.2f);
    cr_expect(flying.highest > 64 && flying.lowest >= GROUND - 2);
    cr_expect_gt(flying.pixels, 4 * fallen.pixels); /* most of it is foam */
    cr_expect(fallen.pixels > 10 && fallen.lowest >= GROUND - 2 && fallen.highest < GROUND + 8);
    cr_expect_gt(left_by(blasts_draw_sparks, 0.2f).highest, 72);
    cr_expect_eq(left_by(blasts_draw_debris_and_foam, 2.5f).pixels, 0);
    cr_expect_eq(left_by(blasts_draw_sparks, 1.1f).pixels, 0);
}

Test(effects, cracks_run_out_beyond_the_scorch) {
    const marks early = left_by(blasts_draw_decals, 0), late = left_by(blasts_draw_decals, 1);
    cr_expect_gt(late.highest - late.lowest, early.highest - early.lowest + 4);
}

/* How far from its place the camera shows a dot, and how bright the black around it is. */
static double shift_at(effect_levels levels, float seconds, int *black) {
    failure why;
    film picture = blank(4 * SIDE), haze = blank(SIDE);
    row_set(film_row(&picture, 0, 200), 200, (vector){0.5f, 0.5f, 0.5f});
    image shown;
    cr_assert(blasts_photograph(&(blast_list){.seconds = seconds, .levels = levels}, &picture,
                                &haze, &shown, &why));
    kept(shown.pixels, free);
    *black = brightness(shown, 0, 0);
    for (int row = 0; row < shown.height; row++)
        for (int x = 0; x < shown.width; x++)
            if (brightness(shown, x, row) > *black + 100)
                return hypot(x - 200, shown.height - 1 - row - 200);
    return (double)NAN;
}

Test(effects, trauma_shakes_the_picture_by_its_square_and_the_flash_lifts_the_black) {
    int black = 0;
    double full = 0, half = 0;
    for (int i = 1; i < 6; i++) {
        full += shift_at((effect_levels){.trauma = 1}, 0.1f * (float)i, &black);
        half += shift_at((effect_levels){.trauma = 0.5}, 0.1f * (float)i, &black);
    }
    expect_near(half / full, 0.25, 0.1);
    cr_expect_eq(black, 0);
    cr_expect_eq(shift_at((effect_levels){.flash = 1}, 0.1f, &black), 0);
    cr_expect_gt(black, 50);
}

Test(effects, drawing_changes_no_hash_and_a_frame_needs_no_earlier_one) {
    const char *keys = "cells: [32, 16], picture: {pixels: 64}, objects: [%s]";
    world *watched = lab_world(1, keys, station("firecracker", 0.4, LIT));
    world *unwatched = lab_world(1, keys, station("firecracker", 0.4, LIT));
    image last = {0};
    for (int frame = 0; frame < 8; frame++) {
        run_for(watched, 0.05);
        last = picture_of(watched);
    }
    run_for(unwatched, 0.4);
    cr_assert_eq(effects_now(watched).lights, 1);
    cr_expect_eq(world_hash(watched), world_hash(unwatched));
    cr_expect_arr_eq(last.pixels, picture_of(unwatched).pixels,
                     (size_t)(4 * last.width * last.height));
}

Test(effects, every_pixel_is_drawn_in_a_picture_of_any_shape_while_the_camera_shakes) {
    const int shapes[][3] = {{8, 600, 32}, {600, 8, 32}, {8, 8, 33}, {37, 19, 259}, {40, 9, 523}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        world *lab = wave_world(1,
                                "cells: [%d, %d], picture: {pixels: %d}, objects: [], spare: 1, "
                                "terrain: [{box: {min: [-1, -1], max: [0.2, 0.1]}, hardness: 1}], "
                                "blasts: [{position: [0.1, 0.1], radius: 0.3, strength: 4000}]",
                                shapes[i][0], shapes[i][1], shapes[i][2]);
        for (int frame = 0; frame < 3; frame++) {
            const image picture = picture_of(after(lab, 0.02));
            int undrawn = 0;
            for (int k = 0; k < picture.width * picture.height; k++)
                undrawn += picture.pixels[IMAGE_CHANNELS * k + IMAGE_ALPHA] != UINT8_MAX;
            cr_expect_eq(undrawn, 0, "shape %zu", i);
        }
    }
}
