/* The one camera over a crater and what stands on it. */
#include "tests/support/ground.h"

#include "render/frame.h"
#include "render/voxel_rays.h"
#include "systems/common/dice.h"

/* The camera looks along -z at the middle of a wall, whose front is at z = 4.5 m. */
#define YARD                                                                                     \
    "crater: {world: {size: [16, 12, 16]}, " SMALL_CRATER                                        \
    ", picture: {view: camera, light: night, "                                                   \
    "pixels: [48, 32], yaw: 0, pitch: 10, zoom: 2, target: [8.5, 4.5, 9]},\n"                    \
    "  boxes: [{min: [0, 0, 0], max: [16, 1, 16], block: sand}, {min: [0, 0, 8], max: [16, 12, " \
    "9], block: sand}]}\n"
#define GROUND_FOR(system) "ground: {from: crater, to: [" system "], voxel: 0.5}\n"

static int red_at(const world *source, int x, int row) {
    const image picture = picture_of(source);
    return image_pixel(&picture, x, row)[0];
}

Test(ground_camera, a_ray_meets_the_block_that_small_steps_find) {
    const world *hills =
        world_from("crater: {world: {size: [37, 30, 21], terrain: {ground: 9, relief: 8}}}");
    const voxel_grid grid = blocks_of(hills);
    dice rolls = {.seed = 1};
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        float ends[6];
        for (int k = 0; k < 6; k++)
            ends[k] = (float)dice_roll(&rolls,
                                       k == 1  ? 1900
                                       : k < 3 ? -2000
                                               : 0,
                                       k < 3 ? 6000 : 2500) /
                      100.1f;
        const vector from = {ends[0], ends[1], ends[2]};
        const ray line = {from,
                          vector_unit(vector_plus((vector){ends[3], ends[4], ends[5]}, from, -1))};
        const voxel_hit hit = voxels_first_hit(&grid, line, 1e9f);
        const float clear = hit.block ? hit.distance - 0.001f : 150;
        for (int step = 0; (float)step * 0.05f < clear; step++) {
            const vector at = ray_at(line, (float)step * 0.05f);
            if (has_block(&grid, (voxel){(int)floorf(at.x), (int)floorf(at.y), (int)floorf(at.z)}))
                cr_assert_fail("ray %d passes a block", i);
        }
        if (!hit.block)
            continue;
        const vector at = ray_at(line, hit.distance);
        cr_assert(has_block(&grid, voxel_from(hit.at)));
        cr_assert_float_eq(((float[]){at.x, at.y, at.z})[hit.axis],
                           (float)(hit.at[hit.axis] + (hit.outward > 0)), 1e-3f);
        hits++;
    }
    cr_expect_gt(hits, 100);
}

Test(ground_camera, a_wall_hides_the_body_behind_it_and_not_the_one_before_it) {
    const char *const format = GROUND_FOR("bodies") YARD
        "bodies: {list: [{position: [4.25, 2.25, %d], shapes: [{kind: sphere, radius: 0.7}]}]}";
    const world *alone = world_from(YARD);
    cr_expect_eq(picture_of(world_from(format, 2)).width, 48);
    cr_expect_eq(red_at(world_from(format, 2), 24, 16), red_at(alone, 24, 16));
    cr_expect_neq(red_at(world_from(format, 6), 24, 16), red_at(alone, 24, 16));
}

Test(ground_camera, fire_lights_the_side_of_a_wall_that_it_is_on) {
    const char *const format =
        GROUND_FOR("fireball") YARD "fireball: {cells: [16, 12, 16], cell: 0.5, fuel: [{center: "
                                    "[1.5, 1.5, %g], radius: 0.4, particles: 300, ignite_at: 0}]}";
    const int dark = red_at(world_from(YARD), 24, 16);
    const int before = red_at(stepped(world_from(format, 7.0), 8), 24, 16) - dark,
              behind = red_at(stepped(world_from(format, 1.5), 8), 24, 16) - dark;
    cr_expect(before > 10 && behind < before / 4, "%d, %d", before, behind);
}

Test(ground_camera, a_click_blasts_the_block_under_it_alone_or_beside_other_panels) {
    const struct {
        const char *scene;
        double x;
    } cases[] = {{YARD, 0.5},
                 {GROUND_FOR("bodies") YARD "bodies: {}", 0.5},
                 {GROUND_FOR("bodies") YARD
                  "bodies: {}\nlab: {cells: [8, 8], objects: [], spare: 1}",
                  0.25}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world *running = world_from("%s", cases[i].scene);
        command click = {.kind = COMMAND_BLAST};
        failure why;
        cr_assert(frame_aim(running, (picture_point){cases[i].x, 0.5}, &click, &why), "%s",
                  why.message);
        cr_expect(click.position[0] == 8 && click.position[1] == 4 && click.position[2] == 9);
        accepted(running, click);
        run_for(running, 0.05);
        const voxel_grid grid = blocks_of(running);
        cr_expect_not(has_block(&grid, (voxel){8, 4, 8}));
    }
}
