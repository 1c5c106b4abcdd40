/* The air solver in 3D and between walls, against outside truth. */
#include "core/numeric.h"
#include "tests/systems/fireball/support.h"

#include <stdio.h>
#include <stdlib.h>

#define GHIA SOURCE_FOLDER "/../shared/data/ghia.csv"
enum { CAVITY = 64 };

/* The velocity across one of the cavity's two middle lines, a share of the way along it. */
static double across_middle(const world *cavity, uint32_t component, double share) {
    const air_grid grid = fireball_grid(keys_of_fire(cavity));
    const float *values = plan_values(&cavity->plan, "air.velocity", component);
    const double at = share * CAVITY + 0.5;
    const int own = AIR_STEP(grid, component), along = AIR_STEP(grid, 1 - component);
    const int first = (CAVITY / 2 + 1) * own + (int)at * along;
    return (double)values[first] +
           (double)(values[first + along] - values[first]) * (at - floor(at));
}

/* How far the cavity is from Ghia, Ghia and Shin's at worst, as a share of the lid's speed. */
static double cavity_error(int version) {
    if (!os_is_file(GHIA))
        cr_skip_test("%s is absent", GHIA);
    world *cavity =
        fire_from(version, "cells: [64, 64], cell: 0.015625, substep: 0.01, open: [], swirl: 0, "
                           "raw: {viscosity: 0.01, lid: 1}, fuel: []");
    run_for(cavity, 20);
    int points = 0;
    double worst = 0;
    for (char *line = strtok(read_whole(GHIA), "\n"); line; line = strtok(NULL, "\n")) {
        if (line[0] != 'u' && line[0] != 'v')
            continue;
        char *rest = NULL;
        const double share = strtod(line + 2, &rest), wanted = strtod(rest + 1, NULL);
        if (share > 0 && share < 1) {
            worst = fmax(worst, fabs(across_middle(cavity, line[0] == 'v', share) - wanted));
            points++;
        }
    }
    cr_log_info("worst of %d points: %.4f", points, worst);
    cr_expect_eq(points, 30);
    return worst;
}

Test(fireball_air, the_lid_driven_cavity_is_within_0_02_of_ghia_at_re_100) {
    expect_between(cavity_error(1), 0, 0.02);
}

Test(fireball_air, in_version_2_it_is_within_0_01) {
    expect_between(cavity_error(2), 0, 0.01);
}

/* The outflow of the cells that a sudden source is in, as a share of it. */
static double share_delivered(world *fire) {
    run_for(fire, keys_of_fire(fire)->substep);
    const air_grid grid = fireball_grid(keys_of_fire(fire));
    const float *source = plan_values(&fire->plan, "air.source", 0);
    const float *velocity = plan_values(&fire->plan, "air.velocity", 0);
    double asked = 0, given = 0;
    for (int cell = 0; cell < (int)air_stored_cells(grid); cell++) {
        if (source[cell] <= 0)
            continue;
        asked += (double)source[cell];
        for (int axis = 0; axis < (int)air_axes(grid); axis++) {
            const int face = axis * grid.stride + cell;
            given += (double)(velocity[face + AIR_STEP(grid, axis)] - velocity[face]);
        }
    }
    cr_log_info("delivered %.4f", given / asked);
    return given / asked;
}

#define DEEP_BALL "fuel: [{center: [4, 1.5, 2.1], radius: 0.6, ignite_at: 0, core: 1}]"
#define FLAT_BALL "fuel: [{center: [4, 1.5], radius: 0.6, ignite_at: 0, core: 1}]"

Test(fireball_air, the_projection_delivers_a_sudden_expansion_beside_obstacles_too) {
    static const char *const scenes[] = {
        "cells: [64, 64, 64], cell: 0.125, " DEEP_BALL,
        "cells: [32, 32, 32], open: [top], " DEEP_BALL,
        "cells: [40, 24, 17], open: [left], " DEEP_BALL,
        "cells: [32, 32, 32], open: [top], obstacles: [{box: {min: [4.5, 0, 1], max: [4.75, 4, "
        "5]}}, {sphere: {center: [3, 2, 2], radius: 0.6}}], " DEEP_BALL,
        "cells: [128, 128], cell: 0.0625, open: [top], " FLAT_BALL,
        "cells: [32, 32], open: [top], obstacles: [{box: {min: [5.5, 0], max: [6, "
        "4]}}], " FLAT_BALL,
        "cells: [128, 128], cell: 0.0625, open: [top], obstacles: [{sphere: {center: [5, 1.5], "
        "radius: 0.5}}], " FLAT_BALL,
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        expect_between(share_delivered(fire_with("%s", scenes[i])), 0.95, 1.05);
}

/* The wall takes each place on the coarse grids in turn, with the ball touching it. */
Test(fireball_air, the_projection_delivers_it_beside_a_long_wall_one_cell_thick) {
    for (int column = 64; column < 96; column++) {
        const double x = column / 16.0;
        expect_near(
            share_delivered(fire_with("cells: [128, 128], cell: 0.0625, open: [top], obstacles: "
                                      "[{box: {min: [%g, 0], max: [%g, 4]}}], fuel: [{center: [%g, "
                                      "1.5], radius: 0.6, particles: 2000, ignite_at: 0, core: 1}]",
                                      x, x + 0.0625, x - 0.6)),
            1, 0.05);
    }
}

Test(fireball_air, the_projection_delivers_it_in_a_house_with_thin_walls_and_one_door) {
    for (int shift = 0; shift < 8; shift++) {
        const double x = 1 + shift / 4.0;
        expect_near(share_delivered(
                        fire_with("obstacles: [{box: {min: [%g, 0, 0.5], max: [%g, 3, 4]}}, {box: "
                                  "{min: [%g, -1, 0.75], max: [%g, 2.75, 3.75]}, cut: true}, {box: "
                                  "{min: [3.5, -1, 3], max: [4.5, 2, 5]}, cut: true}], " DEEP_BALL,
                                  x, x + 4, x + 0.25, x + 3.75)),
                    1, 0.05);
    }
}

/* Slanting bars, discs and their pockets, in worlds of any size. */
static world *cluttered(uint32_t seed, int cycles) {
    const bool deep = seed % 2;
    const int side = (deep ? 12 : 24) + (int)(setup_random(seed, 0, 0) * (deep ? 16 : 60));
    const char *obstacles = "", *depth = deep ? ", 2" : "";
    for (uint32_t i = 1; i <= 4; i++) {
        double at[4];
        for (uint32_t k = 0; k < 4; k++)
            at[k] = 4 * setup_random(seed, i, k);
        obstacles =
            i == 1 ? formatted("{sphere: {center: [%g, %g%s], radius: 1.3}}, {sphere: {center: "
                               "[%g, %g%s], radius: %g}, cut: true}, ",
                               at[0], at[1], depth, at[0], at[1], depth, 1.3 - 4.0 / side)
                   : formatted(
                         "%s{cylinder: {from: [%g, %g%s], to: [%g, %g%s], radius: %g}, cut: %s}, ",
                         obstacles, at[0], at[1] - 1, depth, at[2], at[3] + 4, depth,
                         (i == 4 ? 6.0 : 2.1) / side, i == 4 ? "true" : "false");
    }
    return fire_with("cells: [%d, %d%s], cell: %g, open: [top, left], cycles: %d, obstacles: "
                     "[%s{sphere: {center: [2, 1.5%s], radius: 0.5}, cut: true}], fuel: [{center: "
                     "[2, 1.5%s], radius: 0.4, particles: 500, ignite_at: 0, core: 1}]",
                     side, side - 3, deep ? formatted(", %d", side + 1) : "", 4.0 / side, cycles,
                     obstacles, depth, depth);
}

/* The rms of what each cell's outflow lacks, over the rms of the source. */
static double shortfall(const world *fire) {
    const air_grid grid = fireball_grid(keys_of_fire(fire));
    const float *source = plan_values(&fire->plan, "air.source", 0),
                *velocity = plan_values(&fire->plan, "air.velocity", 0);
    double asked = 0, lacking = 0;
    for (int cell = 0; cell < (int)air_stored_cells(grid); cell++) {
        if (!air_is_inside(grid, air_place_of(grid, cell)))
            continue;
        double outflow = 0;
        for (int axis = 0; axis < (int)air_axes(grid); axis++) {
            const int face = axis * grid.stride + cell;
            outflow += (double)(velocity[face + AIR_STEP(grid, axis)] - velocity[face]);
        }
        asked += pow((double)source[cell], 2);
        lacking += pow((double)source[cell] - outflow, 2);
    }
    return sqrt(lacking / asked);
}

Test(fireball_air, the_cycles_converge_among_any_clutter) {
    enum { WORLDS = 100 };
    int near[2] = {0};
    for (uint32_t seed = 0; seed < WORLDS; seed++) {
        world *usual = cluttered(seed, 3), *patient = cluttered(seed, 16);
        near[0] += fabs(share_delivered(usual) - 1) <= 0.05;
        near[1] += fabs(share_delivered(patient) - 1) <= 0.05;
        cr_expect_lt(shortfall(patient), shortfall(usual), "seed %u", seed);
    }
    cr_log_info("of %d, within 5 %%: %d after 3 cycles, %d after 16", WORLDS, near[0], near[1]);
    cr_expect(near[0] >= 86 && near[1] >= 98, "fewer than docs/fireball.md says");
}

Test(fireball_air, gauss_seidel_gets_there_only_with_many_sweeps) {
    static const char keys[] = "cells: [24, 12, 16], solver: gauss_seidel, sweeps: %d, " DEEP_BALL;
    expect_between(share_delivered(fire_with(keys, 5)), 0.2, 0.9);
    expect_between(share_delivered(fire_with(keys, 300)), 0.99, 1.01);
}

Test(fireball_air, air_leaves_by_the_one_open_face_alone) {
    static const char *const faces[] = {"left", "right", "bottom", "top", "back", "front"};
    for (int open = 0; open < 6; open++) {
        world *fire = fire_with("cells: [12, 11, 10], open: [%s], fuel: [{center: [1.5, 1.4, 1.2], "
                                "radius: 0.3, particles: 200, ignite_at: 0}]",
                                faces[open]);
        run_for(fire, 0.1);
        const air_grid grid = fireball_grid(keys_of_fire(fire));
        for (int face = 0; face < 6; face++) {
            int at[3] = {6, 6, 5};
            at[face / 2] = face % 2 ? keys_of_fire(fire)->extent[face / 2] + 1 : 1;
            const float *velocity = plan_values(&fire->plan, "air.velocity", (uint32_t)face / 2);
            const float outward =
                velocity[air_cell_at(grid, at[0], at[1], at[2])] * (face % 2 ? 1.0f : -1.0f);
            cr_expect(face == open ? outward > 0 : outward == 0,
                      "%s is open, and %g m/s leaves by %s", faces[open], (double)outward,
                      faces[face]);
        }
    }
}

/* The sum of the squared curl about one axis, in a world that has risen and rolled for a second. */
static double enstrophy(const char *world_keys, double swirl, int axis) {
    world *fire = fire_with("%s, swirl: %g", world_keys, swirl);
    run_for(fire, 1);
    const air_grid grid = fireball_grid(keys_of_fire(fire));
    const int from = (axis + 1) % 3, to = (axis + 2) % 3;
    const float *u = plan_values(&fire->plan, "air.velocity", (uint32_t)from),
                *v = plan_values(&fire->plan, "air.velocity", (uint32_t)to);
    double sum = 0;
    for (int cell = AIR_FIRST(grid); cell < (int)air_stored_cells(grid); cell++)
        sum += pow((double)(v[cell] - v[cell - AIR_STEP(grid, from)] - u[cell] +
                            u[cell - AIR_STEP(grid, to)]),
                   2);
    return sum;
}

Test(fireball_air, confinement_feeds_eddies_about_every_axis) {
    static const char flat[] = "cells: [32, 32], open: [top], " FLAT_BALL,
                      deep[] = "cells: [32, 24, 16], open: [top], " DEEP_BALL;
    cr_expect_gt(enstrophy(flat, 1, 2), 1.3 * enstrophy(flat, 0, 2));
    for (int axis = 0; axis < 3; axis++)
        cr_expect_gt(enstrophy(deep, 1, axis), 1.3 * enstrophy(deep, 0, axis));
}
