/* Rays against their rules' own figures; and what holds for every model on random maps. */
#include "tests/systems/blocks/support.h"

#include "core/numeric.h"

#include <math.h>

#define LOSSLESS "hardness: 8, falloff: 0"

static blocks_outcome one_ray_at(const char *legend, const char *row) {
    return outcome_of(ended(world_from(
        SMALL "  legend: %s\n  map: \"%s\"\n  blasts: [{cell: [1, 0], energy: 8000, " LOSSLESS
              ", pattern: [{direction: [1, 0]}]}]",
        legend, row)));
}

Test(blocks_rays, hardness_8_on_2_gives_80_per_cent_and_reflects_20) {
    const blocks_outcome all = one_ray_at("{w: {hardness: 2, health: 100000}}", "...w.");
    cr_expect_eq(all.damage, 6400);
    cr_expect_eq(all.escaped, 1600);
    /* What came, and what was thrown back. A heading along an axis is one part in 16,384 short. */
    cr_expect(llabs(all.push[0] - (8000 + 1600)) <= 2 && all.push[1] == 0);
}

Test(blocks_rays, blocks_that_break_let_the_rest_through_and_reflect_less) {
    world *running = world_from(
        SMALL SOFT_AND_HARD "  map: \"..w..\\n.....\\nw...w\\n.....\\n..w..\"\n"
                            "  blasts: [{cell: [2, 2], energy: 8000, " LOSSLESS
                            ", pattern: [{direction: [1, 0]}, "
                            "{direction: [-1, 0]}, {direction: [0, 1]}, {direction: [0, -1]}]}]");
    while (outcome_of(stepped(running, 1)).damage == 0)
        cr_assert_lt(running->substep, 9);
    const blocks_ray *rays = plan_values(&running->plan, "blocks.rays", 0);
    uint32_t reflected = 0, through = 0;
    for (size_t i = 0; i < 8; i++)
        *(rays[i].from & AFTER_BOUNCE ? &reflected : &through) += rays[i].energy;
    cr_expect_eq(outcome_of(running).damage, 3200);
    cr_expect_eq(outcome_of(running).destroyed, 4);
    cr_expect_eq(reflected, 800);
    cr_expect_eq(through, 4000);
}

Test(blocks_rays, a_blast_inside_a_block_must_break_that_first) {
    const blocks_outcome held = one_ray_at("{w: {hardness: 2, health: 100000}}", ".w...");
    cr_expect(held.escaped == 0 && held.damage > 7800, "%ld", (long)held.damage);
    const blocks_outcome broken = one_ray_at("{w: {hardness: 2, health: 800}}", ".w...");
    cr_expect(broken.damage == 800 && broken.escaped == 7200);
}

Test(blocks_rays, the_usual_blast_reaches_6_metres_and_the_air_takes_its_falloff) {
    world *running = stepped(
        world_from(SMALL "  size: [321, 321]\n  blasts: [{cell: [160, 160], energy: 1e9}]"), 212);
    const blocks_ray *rays = plan_values(&running->plan, "blocks.rays", 0);
    for (size_t i = 0; i < 360; i++) {
        cr_assert_gt(rays[i].energy, 0);
        cr_expect_float_eq(hypot(LOW(rays[i].spot) - 160.0, HIGH(rays[i].spot) - 160.0), 150, 1.5);
    }
    const blocks_outcome all = outcome_of(ended(running));
    cr_expect_eq(all.ray_steps, (int64_t)360 * 213);
    cr_expect_float_eq((double)all.air / 1e9, 0.98, 1e-3);
}

Test(blocks_rays, a_pattern_shares_the_energy_out_and_pushes_that_way) {
    const world *finished = ended(world_from(
        SMALL "  legend: {s: {hardness: 0, health: 1e6}}\n  map: \"..s\\n...\\ns..\\n\"\n"
              "  blasts: [{cell: [0, 0], energy: 8000, " LOSSLESS
              ", pattern: [{direction: [5, 0], share: 3, rays: 4, spread: 10}, {direction: [0, "
              "0.1]}]}]"));
    cr_expect_eq(damage_in(finished, (cell_box){2, 0, 3, 1}), 6000);
    cr_expect_eq(damage_in(finished, (cell_box){0, 2, 1, 3}), 2000);
    cr_expect_float_eq((double)outcome_of(finished).push[0], 6000, 15);
    cr_expect_float_eq((double)outcome_of(finished).push[1], 2000, 1);
}

static char pocket_mark(int x, int y, const void *with_pocket) {
    const bool pocket = x >= 3 && x <= 5 && y >= 9 && y <= 11 && (x == 3 || y != 10);
    return (char)(x == 10 ? 'W' : pocket && *(const bool *)with_pocket ? 'H' : '.');
}

static double share_of_facing_wall(bool with_pocket) {
    const world *finished =
        ended(world_from(SMALL "  legend: {W: {hardness: 2, health: 1e6}, H: {hardness: 40, "
                               "health: 4e6}}\n%s  blasts: [{cell: [4, 10]}]",
                         map_of(11, 21, pocket_mark, &with_pocket)));
    return (double)damage_in(finished, (cell_box){10, 0, 11, 21}) /
           (double)outcome_of(finished).energy;
}

Test(blocks_rays, a_hard_pocket_raises_the_facing_walls_share_by_a_third) {
    const double bare = share_of_facing_wall(false), shaped = share_of_facing_wall(true);
    cr_log_info("%.4f bare, %.4f in the pocket", bare, shaped);
    cr_expect_geq(shaped, bare * 4 / 3, "%.3f against %.3f", shaped, bare);
}

Test(blocks_rays, explosive_cells_set_each_other_off_once_and_in_turn) {
    const world *finished = ended(world_from(
        SMALL "  legend: {T: {hardness: 1, health: 100, blast: {energy: 50000, range: 0.2}}}\n"
              "  map: \"..T...T...T..........T\"\n  blasts: [{cell: [0, 0], energy: 50000, range: "
              "0.1}]"));
    const float columns[] = {0, 2, 6, 10};
    cr_assert_eq(finished->events.count, COUNT_OF(columns));
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        cr_expect(finished->events.items[i].x == columns[i] &&
                  finished->events.items[i].value == 50000);
    cr_expect_eq(outcome_of(finished).energy, 200000);
    cr_expect_eq(health_at(finished, 21, 0), 100);
}

enum { SIDE = 24, SYMMETRIES = 8, FLIP_X = 1, FLIP_Y = 2, SWAP = 4, BLASTS = 3 };

typedef struct {
    uint32_t seed;
    int symmetry;
    bool walled; /* by an unbreakable diagonal, one cell thick */
} random_map;

typedef struct {
    int x, y;
} cell_place;

static cell_place mirrored(cell_place at, int symmetry) {
    at = (cell_place){symmetry & FLIP_X ? SIDE - 1 - at.x : at.x,
                      symmetry & FLIP_Y ? SIDE - 1 - at.y : at.y};
    return symmetry & SWAP ? (cell_place){at.y, at.x} : at;
}

static char random_mark(int x, int y, const void *context) {
    const random_map *map = context;
    cell_place at = map->symmetry & SWAP ? (cell_place){y, x} : (cell_place){x, y};
    at = mirrored(at, map->symmetry & ~SWAP);
    const int roll = (int)(100 * setup_random(map->seed, (uint32_t)(at.y * SIDE + at.x), 0));
    return (char)(map->walled && at.x == at.y ? 'D'
                  : roll == 0                 ? 'T'
                  : roll < 30                 ? "abc"[roll % 3]
                                              : '.');
}

/* The blasts lie under the diagonal, and are listed from `first` round. */
static world *random_world(random_map map, const char *model, uint32_t first) {
    const char *blasts = "";
    for (uint32_t i = 0; i < BLASTS; i++) {
        const uint32_t blast = (first + i) % BLASTS;
        const int y = 1 + (int)((SIDE - 1) * setup_random(map.seed, blast, 1));
        const cell_place at =
            mirrored((cell_place){(int)(y * setup_random(map.seed, blast, 2)), y}, map.symmetry);
        blasts = formatted(
            "%s    - {cell: [%d, %d], model: %s, energy: %u, hardness: %u, rays: %u, range: 2}\n",
            blasts, at.x, at.y, model, 100003 + 77777 * blast + map.seed, 3 + 4 * blast,
            40 + 32 * blast);
    }
    return world_from(
        SMALL "  legend:\n    a: {hardness: 1, health: 300}\n    b: {hardness: 5, health: 4000}\n"
              "    c: {hardness: 40, health: 90000}\n    D: {hardness: 20, health: 4e9}\n"
              "    T: {hardness: 2, health: 500, blast: {model: %s, energy: 30001, rays: 24, "
              "range: 1}}\n%s  blasts:\n%s",
        model, map_of(SIDE, SIDE, random_mark, &map), blasts);
}

static const cell_box whole_map = {0, 0, SIDE, SIDE};

Test(blocks_maps, the_ledger_balances_to_the_unit_and_its_damage_is_the_health_lost) {
    for (uint32_t seed = 0; seed < 100; seed++)
        for (size_t model = 0; model < (seed < 20 ? BLOCKS_MODELS : 1); model++) {
            world *running = random_world((random_map){.seed = seed}, blocks_model_names[model], 0);
            cr_assert_eq(imbalance(outcome_of(stepped(running, seed % 30))), 0, "seed %u", seed);
            const blocks_outcome all = outcome_of(ended(running));
            cr_assert(imbalance(all) == 0 && all.live == 0 && all.air >= 0, "seed %u", seed);
            cr_assert(all.damage > 0 && all.damage == damage_in(running, whole_map), "seed %u",
                      seed);
            cr_assert_lt(all.rounding, all.energy / 100, "seed %u", seed);
        }
}

Test(blocks_maps, a_mirrored_map_gets_mirrored_damage_in_any_order_of_blasts) {
    for (uint32_t seed = 0; seed < 15; seed++) {
        const char *model = blocks_model_names[seed < 9 ? 0 : seed % BLOCKS_MODELS];
        const world *plain = ended(random_world((random_map){.seed = seed}, model, 0));
        for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
            const world *other = ended(random_world((random_map){seed, .symmetry = symmetry}, model,
                                                    (uint32_t)symmetry + 1));
            int wrong = 0;
            for (int cell = 0; cell < SIDE * SIDE; cell++) {
                const cell_place at = {cell % SIDE, cell / SIDE}, there = mirrored(at, symmetry);
                wrong += health_at(plain, at.x, at.y) != health_at(other, there.x, there.y);
            }
            cr_assert_eq(wrong, 0, "%s, seed %u, symmetry %d", model, seed, symmetry);
            const blocks_outcome a = outcome_of(plain), b = outcome_of(other);
            cr_expect(a.air == b.air && a.escaped == b.escaped && a.cutoff == b.cutoff);
            cr_expect_eq(b.push[symmetry & SWAP ? 1 : 0],
                         symmetry & FLIP_X ? -a.push[0] : a.push[0]);
        }
    }
}

Test(blocks_maps, a_diagonal_wall_that_stands_leaks_nothing) {
    for (uint32_t seed = 0; seed < 45; seed++) {
        const char *model = blocks_model_names[seed % BLOCKS_MODELS];
        const world *finished = ended(random_world((random_map){seed, .walled = true}, model, 0));
        int64_t on_wall = 0, behind = 0;
        for (int y = 0; y < SIDE; y++) {
            on_wall += damage_in(finished, (cell_box){y, y, y + 1, y + 1});
            behind += damage_in(finished, (cell_box){y + 1, y, SIDE, y + 1});
        }
        cr_assert(behind == 0 && (on_wall > 0 || seed % BLOCKS_MODELS != MODEL_RAYS), "%s, seed %u",
                  model, seed);
    }
}
