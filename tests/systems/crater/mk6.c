/* What Mk6 promises over the spiral generations. */
#include "tests/systems/crater/support.h"

#include "core/numeric.h"
#include "systems/crater/blocks.h"

#include <math.h>
#include <stdlib.h>

static int roll(uint32_t seed, uint32_t use, int least, int most) {
    return least + (int)((most - least + 1) * setup_random(seed, 0, use));
}

static block_id block_named(const scene *source, const char *name) {
    failure why;
    block_id block = GRID_AIR;
    cr_assert(grid_block(grid_of(source), name, &block, &why));
    return block;
}

static void put(const scene *source, voxel at, block_id block) {
    failure why;
    if (!grid_set(grid_of(source), at, block, &why))
        cr_assert_fail("%s", why.message);
}

/* How far outside a room a voxel is: 0 on its wall. Each wall is one block thick, and seals only
 * against moves across a face. */
static int outside_by(uint32_t kind, voxel at, int size) {
    const int x = abs(at.x - 20), y = abs(at.y - 20), z = abs(at.z - 20);
    if (kind == 0)
        return x + y + z - size - 4; /* a diamond, all diagonals */
    if (kind == 1)
        return (int)fmax(x + z, y) - size - 2;                    /* a box on its corner */
    const int on_walls = (x == size) + (y == size) + (z == size); /* a box without its edges */
    return x > size || y > size || z > size || on_walls > 1 ? 1 : on_walls - 1;
}

/* Blocks destroyed outside a sealed room of bedrock, by a burst inside it. */
static long leaked(uint32_t seed, int generation) {
    const int size = roll(seed, 0, 4, 12);
    const scene *room =
        scene_from_text(formatted("crater: {world: {size: [41, 41, 41]}, blasts: [{position: [%d, "
                                  "%d, %d], radius: %d, algorithm: mk%d}]}",
                                  roll(seed, 1, 18, 22), roll(seed, 2, 18, 22),
                                  roll(seed, 3, 18, 22), roll(seed, 4, 20, 40), generation));
    const block_id blocks[] = {seed % 2 ? GRID_AIR : block_named(room, "leaves"),
                               block_named(room, "bedrock"), block_named(room, "wool")};
    const voxel_box whole = grid_box(grid_of(room));
    FOR_EACH_VOXEL (at, whole) {
        const int outside = outside_by(seed % 3, at, size);
        put(room, at, blocks[(outside >= 0) + (outside > 0)]);
    }
    const world *done = finished(plain_world(room));
    cr_expect_eq(destroyed(done, "bedrock"), 0);
    cr_expect(seed % 2 || destroyed(done, "leaves") > 0);
    return destroyed(done, "wool");
}

Test(crater_mk6, it_never_passes_a_sealed_wall_that_mk5_slips_through) {
    for (uint32_t seed = 0; seed < 150; seed++)
        cr_expect_eq(leaked(seed, MK6), 0, "seed %u", seed);
    for (uint32_t seed = 0; seed < 3; seed++)
        cr_expect_gt(leaked(seed, MK5), 0, "seed %u", seed);
}

/* Symmetry `index` of the cube of side 49. */
static voxel turned(voxel at, int index) {
    int from[3] = {at.x, at.y, at.z};
    for (int axis = 0; axis < 3; axis++)
        from[axis] = index >> axis & 1 ? 48 - from[axis] : from[axis];
    const int first = index / 16, swapped = index / 8 % 2;
    return (voxel){from[first], from[(first + 1 + swapped) % 3], from[(first + 2 - swapped) % 3]};
}

static const world *in_rubble(int symmetry) {
    const scene *rubble = scene_from_text(
        "crater: {world: {size: [49, 49, 49]}, blasts: [{position: [24, 24, 24], radius: 24}]}");
    const block_id blocks[] = {block_named(rubble, "obsidian"), block_named(rubble, "stone"),
                               block_named(rubble, "log"), block_named(rubble, "sand")};
    const voxel_box whole = grid_box(grid_of(rubble));
    FOR_EACH_VOXEL (at, whole) {
        const int choice = roll(7, (uint32_t)box_index(whole, at), 0, 15);
        if (choice < 4 && at.y < 22 + at.x / 8)
            put(rubble, turned(at, symmetry), blocks[choice]);
    }
    return finished(plain_world(rubble));
}

Test(crater_mk6, turning_or_mirroring_the_world_does_the_same_to_the_crater) {
    const world *upright = in_rubble(0);
    cr_assert_gt(destroyed(upright, NULL), 1000);
    const voxel_box whole = grid_box(grid_of(upright->scene));
    for (int symmetry = 1; symmetry < 48; symmetry++) {
        const world *other = in_rubble(symmetry);
        long wrong = 0;
        FOR_EACH_VOXEL (at, whole)
            wrong += is_gone(upright, at) != is_gone(other, turned(at, symmetry));
        cr_expect_eq(wrong, 0, "symmetry %d", symmetry);
    }
}

enum { RADIUS = 100, MOST_BLOCKS = 8 };

typedef struct {
    const voxel_grid *grid;
    voxel burst;
    double costs[MOST_BLOCKS][RADIUS + 1];
} oracle;

/* One exact ray between two voxels' middles, which pays for the length that it spends in each. */
static bool oracle_destroys(const oracle *judge, voxel target) {
    const int to[3] = {target.x - judge->burst.x, target.y - judge->burst.y,
                       target.z - judge->burst.z};
    const double length = sqrt(squared_distance(target, judge->burst));
    int at[3] = {0};
    for (double energy = 2 * RADIUS, entered = 0;;) {
        const voxel here = {judge->burst.x + at[0], judge->burst.y + at[1], judge->burst.z + at[2]};
        const double cost = judge->costs[grid_at(judge->grid, here)]
                                        [(int)sqrt(squared_distance(here, judge->burst))];
        int axis = -1;
        double leaves = 1;
        for (int i = 0; i < 3; i++)
            if (at[i] != to[i] && (abs(at[i]) + 0.5) / abs(to[i]) < leaves) {
                leaves = (abs(at[i]) + 0.5) / abs(to[i]);
                axis = i;
            }
        if (cost >= energy || axis < 0)
            return cost < energy;
        energy -= cost * (leaves - entered) * length;
        entered = leaves;
        at[axis] += to[axis] > 0 ? 1 : -1;
    }
}

static double overlap_with_oracle(uint32_t seed, int height) {
    const world *done = finished(world_from("seed: %u\ncrater: {world: {size: [208, 128, 208], "
                                            "terrain: {ground: 64}}, boxes: [{min: [120, 50, 96], "
                                            "max: [130, 80, 110], block: obsidian}], blasts: "
                                            "[{position: [104, %d, 104], radius: 100}]}",
                                            seed, height));
    oracle judge = {grid_of(done->scene), .burst = {104, height, 104}};
    for (size_t block = 1; block < judge.grid->names.count; block++)
        for (int distance = 0; distance <= RADIUS; distance++)
            judge.costs[block][distance] = pow(
                crater_block_facts(done->scene->setup, judge.grid->names.names[block]).resistance,
                0.5 + 3.5 * distance / RADIUS);
    double both = 0, either = 0;
    const voxel_box whole = grid_box(judge.grid);
    FOR_EACH_VOXEL (at, whole) {
        const bool expected = grid_at(judge.grid, at) != GRID_AIR &&
                              squared_distance(at, judge.burst) < RADIUS * RADIUS &&
                              oracle_destroys(&judge, at);
        both += expected && is_gone(done, at);
        either += expected || is_gone(done, at);
    }
    cr_log_info("seed %u, height %d: overlap %.3f of %.0f", seed, height, both / either, either);
    return both / either;
}

Test(crater_mk6, it_overlaps_one_exact_ray_to_each_voxel_by_nine_tenths) {
    cr_expect_geq(overlap_with_oracle(1, 66), 0.9);
    cr_expect_geq(overlap_with_oracle(2, 85), 0.9);
    cr_expect_geq(overlap_with_oracle(3, 45), 0.9);
}

Test(crater_mk6, a_block_that_touches_the_burst_goes_in_the_first_substep) {
    const voxel_box around = {{15, 15, 15}, {18, 18, 18}};
    FOR_EACH_VOXEL (at, around) {
        world *running =
            world_from("crater: {world: {size: [32, 32, 32]}, budget: 4096, boxes: [{min: [%d, %d, "
                       "%d], max: [%d, %d, %d], block: stone}], blasts: "
                       "[{position: [16, 16, 16], radius: 60}]}",
                       at.x, at.y, at.z, at.x + 1, at.y + 1, at.z + 1);
        cr_expect(is_gone(stepped(running, 1), at));
    }
}

Test(crater_mk6, skipping_empty_space_changes_nothing) {
    for (uint32_t seed = 0; seed < 8; seed++) {
        const scene *source =
            scene_from_text(formatted("crater: {world: {size: [96, 90, 96], terrain: {ground: "
                                      "12}}, blasts: [{position: [%d, %d, 40], radius: 90}]}",
                                      roll(seed, 0, -20, 110), roll(seed, 1, 20, 90)));
        for (uint32_t i = 0; i < 30; i += 3)
            put(source,
                (voxel){roll(seed, i + 2, 0, 95), roll(seed, i + 3, 0, 89),
                        roll(seed, i + 4, 0, 95)},
                block_named(source, "glass"));
        world *stepping = plain_world(source);
        const lane *clearances = plan_find_lane(&stepping->plan, "crater.clearances");
        memset(clearances->data, 0, lane_bytes(clearances));
        const world *skipping = finished(plain_world(source));
        cr_expect_eq(gone_hash(finished(stepping)), gone_hash(skipping), "seed %u", seed);
        cr_expect_gt(destroyed(skipping, NULL), 0);
    }
}

Test(crater_mk6, the_manuals_specification_gives_the_same_blocks_and_energies, .timeout = 300) {
    const char *size = "[40,30,37]", *const bursts[] = {"[22,13,9]", "[-3,20,30]"};
    for (size_t i = 0; i < COUNT_OF(bursts); i++) {
        write_scratch("a.yaml",
                      formatted("crater: {world: {size: %s, terrain: {ground: 12}}, max_radius: 0, "
                                "budget: 9000, boxes: [{min: [25, 8, 3], max: [26, 20, 20], block: "
                                "obsidian}, {min: [5, 9, 5], max: [18, 16, 30], block: planks}], "
                                "blasts: [{position: %s, radius: 23}]}",
                                size, bursts[i]));
        const command_result result = shell(
            "brisance run a.yaml --threads 1 --fps 1 --out out --npy && python3 -B '" SOURCE_FOLDER
            "/tests/systems/crater/mk6_by_manual.py' out/lanes '%s' '%s' 23 0.5 0.6 3 6 1200",
            size, bursts[i]);
        expect_status(result, 0);
    }
}
