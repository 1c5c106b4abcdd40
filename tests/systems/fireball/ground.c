/* A fireball among a crater's voxels. */
#include "tests/support/ground.h"

#include "systems/common/dice.h"
#include "systems/fireball/fireball.h"

#include <math.h>

enum { SIDE = 24, MIDDLE = SIDE / 2 };

typedef struct {
    double inside, outside; /* the most heat and soot in a cell */
    int strays;             /* particles outside */
} spread;

/* A shell one voxel thick: a cube, or an octahedron, whose voxels share only edges. */
static int shell_distance(voxel at, bool slanted) {
    const int x = abs(at.x - MIDDLE), y = abs(at.y - MIDDLE), z = abs(at.z - MIDDLE);
    return slanted ? x + y + z - 9 : (int)fmax(fmax(x, y), z) - 6;
}

static world *fire_in_shell(uint32_t seed, bool slanted, bool aligned) {
    text source = {0};
    dice rolls = {&source, seed, 0};
    dice_write(
        &rolls,
        "version: %u\nseed: %u\nground: {from: crater, to: [fireball], voxel: 0.25, origin: %s}\n"
        "fireball: {cells: [24, 24, 24], cell: %s, size: <3 8>, burn_time: <0.1 0.4>, fuel: "
        "[{center: "
        "[3.1, 3.1, 3.1], radius: 0.5, particles: 600, ignite_at: 0}],\n"
        "  blasts: [{time: 0.1, position: [3.1, 3.1, 3.1], radius: 2, strength: 60}]}\n"
        "crater: {world: {size: [24, 24, 24]}, " SMALL_CRATER ", boxes: [",
        1 + seed % 2, seed, aligned ? "[0, 0, 0]" : "[<-0.1 0.1>, <-0.1 0.1>, <-0.1 0.1>]",
        aligned ? "0.25" : "<0.2 0.3>");
    FOR_EACH_VOXEL (at, box_of_cube((voxel){0}, SIDE))
        if (shell_distance(at, slanted) == 0)
            dice_write(&rolls, "{min: [%d, %d, %d], max: [%d, %d, %d], block: glass},", at.x, at.y,
                       at.z, at.x + 1, at.y + 1, at.z + 1);
    dice_write(&rolls, "]}");
    return world_from("%s", (char *)kept(source.data, free));
}

static int distance_at(const world *whole, const double point[3], bool slanted) {
    const ground_def *ground = &whole->scene->ground;
    int at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (int)floor((point[axis] - ground->origin[axis]) / ground->voxel);
    return shell_distance(voxel_from(at), slanted);
}

static spread spread_of(const world *whole, bool slanted) {
    const world *own = part_named(whole, "fireball");
    const fireball_scene *fire = own->scene->setup;
    const float *heat = plan_values(&own->plan, "air.temperature", 0),
                *soot = plan_values(&own->plan, "air.soot", 0);
    spread found = {0};
    FOR_EACH_VOXEL (at, box_of_cube((voxel){0}, SIDE)) {
        const int cell = air_cell_at(fireball_grid(fire), at.x + 1, at.y + 1, at.z + 1);
        const double centre[3] = {(at.x + 0.5) * fire->cell, (at.y + 0.5) * fire->cell,
                                  (at.z + 0.5) * fire->cell};
        double *most = distance_at(whole, centre, slanted) >= 0 ? &found.outside : &found.inside;
        *most = fmax(*most, fabs((double)heat[cell]) + fabs((double)soot[cell]));
    }
    const fireball_cloud cloud = fireball_cloud_of(fire, &own->plan);
    for (int i = 0; i < fire->particles; i++) {
        const fireball_particle particle = fireball_particle_of(&cloud, i);
        /* A cell of air, and so a particle, may reach 1/64 of the way into the wall itself. */
        found.strays += distance_at(whole, particle.position, slanted) > 0;
    }
    return found;
}

Test(fireball_ground, no_heat_soot_or_fuel_passes_a_whole_wall) {
    for (uint32_t seed = 0; seed < number_from_environment("BRISANCE_SEEDS", 8); seed++) {
        const bool slanted = seed & 2;
        world *running = fire_in_shell(seed, slanted, seed & 4);
        double hottest = 0;
        for (int step = 0; step < 15; step++) {
            const spread now = spread_of(stepped(running, 1), slanted);
            cr_assert(now.outside == 0 && now.strays == 0, "seed %u, substep %d: %g, %d particles",
                      seed, step, now.outside, now.strays);
            hottest = fmax(hottest, now.inside);
        }
        cr_expect_gt(hottest, 1000, "seed %u", seed);
    }
}

Test(fireball_ground, fire_pours_through_a_new_breach) {
    world *running = fire_in_shell(1, false, true);
    cr_assert_eq(spread_of(stepped(running, 2), false).outside, 0);
    blast_ground(running, (voxel){MIDDLE + 6, MIDDLE, MIDDLE}, 3, NULL);
    const spread after = spread_of(stepped(running, 5), false);
    cr_expect_gt(after.outside, 500);
    cr_expect_gt(after.strays, 50);
}

/* The same wall as an obstacle has its lanes worked out on the host, by other code. */
Test(fireball_ground, stages_rebuild_the_walls_that_an_obstacle_would_have) {
    const char *const air = "cells: [13, 10, 11], fuel: [], obstacles: [{box: {min: [0.25, 1.5, "
                            "0.25], max: [1, 2, 1]}}";
    const world *fixed =
        world_from("fireball: {%s, {box: {min: [1.5, 0, 0.5], max: [2, 1.5, 2]}}]}", air);
    world *running =
        world_from("ground: {from: crater, to: [fireball], voxel: 0.5}\nfireball: {%s]}\n"
                   "crater: {world: {size: [8, 8, 8]}, " SMALL_CRATER "}",
                   air);
    fill_ground(stepped(running, 2), (voxel_box){{3, 0, 1}, {4, 3, 4}}, "stone");
    const plan *moving = &part_named(stepped(running, 1), "fireball")->plan;
    const air_grid grid = fireball_grid(fixed->scene->setup);
    FOR_EACH_VOXEL (at, ((voxel_box){{1, 1, 1}, {14, 11, 12}})) {
        const int cell = air_cell_at(grid, at.x, at.y, at.z);
        const plan *const plans[] = {moving, &fixed->plan};
        float room[2], weights[2][4];
        int corners[2];
        for (int i = 0; i < 2; i++) {
            room[i] = fminf(((const float *)plan_values(plans[i], "air.room", 0))[cell], 4);
            corners[i] = ((const int *)plan_values(plans[i], "air.corners", 0))[cell];
            for (uint32_t plane = 0; plane < 4; plane++)
                weights[i][plane] =
                    ((const float *)plan_values(plans[i], "air.weights", plane))[cell];
        }
        cr_assert(room[0] == room[1] && corners[0] == corners[1], "(%d, %d, %d)", at.x, at.y, at.z);
        for (int plane = 0; plane < 4; plane++)
            cr_assert_float_eq(weights[0][plane], weights[1][plane], 1e-6f);
    }
}

Test(fireball_ground, fuel_that_a_fill_buries_stays_where_it_is) {
    world *running = world_from(
        "ground: {from: crater, to: [fireball], voxel: 0.5}\n"
        "fireball: {cells: [12, 12, 12], fuel: [{center: [1, 1, 1], radius: 0.4, particles: 50}]}\n"
        "crater: {world: {size: [8, 8, 8]}, " SMALL_CRATER "}");
    const lane *places = plan_find_lane(&stepped(running, 1)->plan, "fireball.position");
    const uint64_t before = lane_hash(places);
    fill_ground(running, box_of_cube((voxel){0}, 4), "stone");
    stepped(running, 4);
    cr_expect_eq(lane_hash(places), before);
}
