/* The mask of solid voxels, debris, and what a blast leaves without support. */
#include "tests/support/ground.h"

#include "systems/common/dice.h"
#include "systems/crater/damage.h"
#include "systems/crater/mask.h"
#include "tests/systems/crater/support.h"

#include <math.h>

/* A trunk of 1 x 9 x 1 under a crown of 7 x 5 x 7, and an island that has always floated. */
#define TREE                                                  \
    "world: {size: [70, 32, 24]}, " SMALL_CRATER ", boxes: [" \
    "{min: [0, 0, 0], max: [70, 4, 24], block: bedrock},"     \
    "{min: [29, 13, 9], max: [36, 18, 16], block: leaves},"   \
    "{min: [32, 4, 12], max: [33, 13, 13], block: log},"      \
    "{min: [38, 9, 9], max: [40, 11, 11], block: wool}],"     \
    "blasts: [{position: [32, 6, 12], radius: 3, algorithm: mk0}]"

static void expect_mask_to_match(const world *source) {
    const voxel_grid *grid = carved(source);
    const uint32_t *mask = plan_values(&source->plan, GROUND_SOLID_LANE, 0);
    const int row = GROUND_PITCH(grid->size.x) * GROUND_WORD_BITS;
    const voxel_box padded = {.max = {row, grid->size.y, grid->size.z}};
    FOR_EACH_VOXEL (at, padded) {
        const bool solid =
            has_block(grid, at) && !strstr(grid->names.names[grid_at(grid, at)], "water");
        if (mask_has(mask, box_index(padded, at)) != solid)
            cr_assert_fail("(%d, %d, %d) at %u", at.x, at.y, at.z, source->substep);
    }
}

/* The solid voxels that no path of faces joins to the floor. */
static long hanging(const voxel_grid *grid) {
    const voxel_box all = grid_box(grid);
    bool *held = kept(calloc(box_volume(all) + 1, sizeof *held), free);
    voxel *stack = kept(calloc(6 * box_volume(all) + 1, sizeof *stack), free);
    long count = 0, waiting = 0;
    FOR_EACH_VOXEL (at, all) {
        count += has_block(grid, at);
        if (at.y == 0)
            stack[waiting++] = at;
    }
    while (waiting) {
        const voxel at = stack[--waiting];
        if (!has_block(grid, at) || held[box_index(all, at)])
            continue;
        held[box_index(all, at)] = true;
        count--;
        for (int way = -1; way <= 1; way += 2) {
            stack[waiting++] = (voxel){at.x + way, at.y, at.z};
            stack[waiting++] = (voxel){at.x, at.y + way, at.z};
            stack[waiting++] = (voxel){at.x, at.y, at.z + way};
        }
    }
    return count;
}

Test(crater_mask, it_follows_every_generation_repair_and_fill_in_every_substep) {
    for (int generation = 0; generation <= MK6; generation++) {
        world *running =
            world_from("crater: {world: {size: [45, 20, 19], terrain: {ground: 10}}, " SMALL_CRATER
                       ", budget: 9000, debris: {count: 8}, collapse: 4,"
                       "boxes: [{min: [28, 6, 0], max: [40, 12, 9], block: water}],"
                       "blasts: [{position: [30, 11, 9], radius: 8, algorithm: mk%d}],"
                       "repairs: [{time: 0.05, min: [-3, 0, 0], max: [33, 10, 12]}]}",
                       generation);
        while (running->queue.count)
            expect_mask_to_match(stepped(running, 1));
        cr_expect_gt(destroyed(running, NULL), 0);
        fill_ground(running, (voxel_box){{30, 2, 3}, {50, 15, 5}}, generation % 2 ? "air" : "wool");
        expect_mask_to_match(running);
    }
}

static void count_reported(void *count, const crater_damage *damage) {
    *(long *)count += (long)damage->count;
}

Test(crater_mask, a_felled_tree_goes_and_is_reported_and_an_island_stays) {
    const world *left = finished(world_from("crater: {" TREE "}"));
    cr_expect_eq(hanging(carved(left)), 7 * 5 * 7 + 4 + 8);

    world *running = world_from("crater: {collapse: 16, " TREE "}");
    failure why;
    crater_listener *game = kept(crater_listen(&running->plan, &why), free);
    long reported = 0;
    crater_report_damage(game, &finished(running)->plan, count_reported, &reported);
    cr_expect_eq(hanging(carved(running)), 8);
    cr_expect_eq(destroyed(running, "wool"), 0);
    cr_expect_eq(destroyed(running, NULL), destroyed(left, NULL) + 249);
    cr_expect_eq(reported, destroyed(running, NULL));
}

Test(crater_mask, what_reaches_past_the_search_is_taken_to_have_support) {
    cr_expect_eq(destroyed(finished(world_from("crater: {collapse: 8, " TREE "}")), "leaves"), 0);
}

Test(crater_mask, collapse_takes_just_what_a_flood_fill_finds_hanging) {
    long fallen = 0;
    for (uint32_t seed = 1; seed <= 8; seed++) {
        text source = {0};
        dice rolls = {&source, seed, 0};
        dice_write(&rolls, "world: {size: [40, 20, 20]}, " SMALL_CRATER ", budget: %d, boxes: [",
                   seed % 2 ? 4096 : 1 << 20);
        for (int i = 0; i < 150; i++) {
            int low[3], high[3];
            for (int axis = 0; axis < 3; axis++) {
                low[axis] = dice_roll(&rolls, -3, axis ? 19 : 39);
                high[axis] = low[axis] + (axis == i % 3 ? 12 : 1 + i % 2);
            }
            dice_write(&rolls, "{min: [%d, %d, %d], max: [%d, %d, %d], block: glass},", low[0],
                       low[1], low[2], high[0], high[1], high[2]);
        }
        dice_write(&rolls, "], blasts: [{position: [<15..35>, <0..8>, <5..15>], radius: 9}]");
        const char *keys = kept(source.data, free);
        const world *plain = finished(world_from("crater: {%s}", keys)),
                    *fell = finished(world_from("crater: {collapse: 40, %s}", keys));
        const long lost = destroyed(fell, NULL) - destroyed(plain, NULL);
        cr_expect_eq(hanging(carved(plain)) - hanging(carved(fell)), lost, "seed %u", seed);
        cr_expect_leq(hanging(carved(fell)), hanging(grid_of(fell->scene)), "seed %u", seed);
        fallen += lost;
    }
    cr_expect_gt(fallen, 200);
}

static const crater_fragment *debris_of(const world *source) {
    return plan_values(&source->plan, "crater.debris", 0);
}

static double height_of(const crater_fragment *piece) {
    return (double)piece->position[1] / (1 << CRATER_DEBRIS_BITS);
}

Test(crater_mask, a_block_without_support_falls_freely_lands_and_is_gone) {
    world *running = world_from("crater: {collapse: 16, debris: {count: 4096}, " TREE "}");
    const crater_fragment *piece = debris_of(stepped(running, 1));
    while (height_of(piece) != 17.5)
        piece++;
    cr_expect_str_eq(carved(running)->names.names[piece->block], "minecraft:leaves");
    stepped(running, 20);
    cr_expect_float_eq(height_of(piece), 17.5 - 10 * 1 * 1 / 2.0, 0.1);
    stepped(running, 50);
    cr_expect_float_eq(height_of(piece), 4 + 0.34, 0.02);
    cr_expect_eq(debris_of(finished(running))[piece - debris_of(running)].block, 0);
}

Test(crater_mask, debris_flies_up_and_out_within_its_budget_and_enters_no_block) {
    enum { BUDGET = 64 };
    world *running = world_from(
        "crater: {world: {size: [48, 32, 48], terrain: {ground: 16}}, " SMALL_CRATER
        ", debris: {count: %d, speed: 12}, blasts: [{position: [24, 16, 24], radius: 12}]}",
        BUDGET);
    const crater_fragment *pieces = debris_of(stepped(running, 1));
    cr_assert_gt(destroyed(running, NULL), 10 * BUDGET);
    double outward = 0, upward = 0;
    for (const crater_fragment *piece = pieces; piece < pieces + BUDGET; piece++) {
        cr_assert_neq(piece->block, 0);
        outward += (piece->position[0] > 24 << CRATER_DEBRIS_BITS) == (piece->velocity[0] > 0);
        upward += piece->velocity[1] > 0;
    }
    cr_expect(outward > 0.8 * BUDGET && upward > 0.8 * BUDGET, "%g, %g", outward, upward);
    const voxel_grid *grid = carved(running);
    while (stepped(running, 1)->substep < CRATER_DEBRIS_LIFE)
        for (const crater_fragment *piece = pieces; piece < pieces + BUDGET; piece++)
            cr_assert_not(has_block(grid, (voxel){piece->position[0] >> CRATER_DEBRIS_BITS,
                                                  piece->position[1] >> CRATER_DEBRIS_BITS,
                                                  piece->position[2] >> CRATER_DEBRIS_BITS}));
}
