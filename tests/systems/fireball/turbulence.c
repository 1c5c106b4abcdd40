/* What version 2 adds to the simulation, and the limit that the air is held to. */
#include "core/numeric.h"
#include "tests/systems/fireball/support.h"

#define ALL_OPEN_2D "open: [left, right, bottom, top]"
#define ALL_OPEN_3D "open: [left, right, bottom, top, back, front]"
#define CALM "rise: 0, swirl: 0, raw: {soot_decay: 0}, fuel: []"

static float *plane_of(const world *fire, const char *name, int plane) {
    return plan_values(&fire->plan, name, (uint32_t)plane);
}

static air_grid grid_of(const world *fire) {
    return fireball_grid(keys_of_fire(fire));
}

#define FOR_EACH_CELL(cell, fire)                                               \
    for (int cell = 0; (cell) < (int)air_stored_cells(grid_of(fire)); (cell)++) \
        if (air_is_inside(grid_of(fire), air_place_of(grid_of(fire), cell)))

/* In a world with no walls, an even wind keeps blowing. */
static void blow(world *fire, const double wind[3]) {
    const air_grid grid = grid_of(fire);
    for (int axis = 0; axis < (grid.slab ? 3 : 2); axis++)
        for (int cell = 0; cell < (int)air_stored_cells(grid); cell++)
            if (plane_of(fire, "air.weights", AIR_FACE(axis))[cell] > 0)
                plane_of(fire, "air.velocity", axis)[cell] = (float)wind[axis];
}

static const double wind[3] = {1.1, 0.7, -0.4}; /* m/s */

/* A Gaussian puff in a world 4 m wide, once the wind has blown for that long. */
static double puff_at(const world *fire, int cell, double seconds) {
    static const double start[3] = {1.5, 1.7, 2.2}, deviation = 0.35;
    double squared = 0;
    for (int axis = 0; axis < (grid_of(fire).slab ? 3 : 2); axis++)
        squared +=
            pow((air_place_of(grid_of(fire), cell).at[axis] - 0.5) * keys_of_fire(fire)->cell -
                    start[axis] - wind[axis] * seconds,
                2);
    return exp(-squared / (2 * deviation * deviation));
}

/* The share of the puff that is misplaced after 0.8 s. */
static double puff_error(const char *advection, int axes, int side) {
    world *fire = fire_with("cells: [%d, %d%s], cell: %g, substep: %g, advection: %s, %s, " CALM,
                            side, side, axes == 3 ? formatted(", %d", side) : "", 4.0 / side,
                            1.6 / side, advection, axes == 3 ? ALL_OPEN_3D : ALL_OPEN_2D);
    float *soot = plane_of(fire, "air.soot", 0);
    blow(fire, wind);
    FOR_EACH_CELL(cell, fire)
    soot[cell] = setup_stored(puff_at(fire, cell, 0));
    run_for(fire, 0.8);
    double error = 0, total = 0;
    FOR_EACH_CELL(cell, fire) {
        error += fabs((double)soot[cell] - puff_at(fire, cell, 0.8));
        total += puff_at(fire, cell, 0.8);
    }
    cr_log_info("%s, %d axes of %d: %.4f", advection, axes, side, error / total);
    return error / total;
}

Test(fireball_turbulence, halving_the_cell_halves_one_advections_error_and_quarters_the_others) {
    expect_between(puff_error("semi_lagrangian", 2, 64) / puff_error("semi_lagrangian", 2, 128),
                   1.7, 2.2);
    expect_between(puff_error("maccormack", 2, 64) / puff_error("maccormack", 2, 128), 3.4, 4.6);
    cr_expect_lt(puff_error("maccormack", 3, 32), puff_error("semi_lagrangian", 3, 32) / 2);
}

Test(fireball_turbulence, no_cell_has_more_soot_than_fresh_gas_and_none_passes_a_thin_wall) {
    for (int axes = 2; axes <= 3; axes++) {
        const char *depth = axes == 3 ? ", 2" : "";
        world *fire = fire_2_with(
            "cells: [24, 16%s], open: [top], turbulence: 3, obstacles: [{box: {min: [3, -1%s], "
            "max: [3.25, 9%s]}}], fuel: [{center: [2.3, 1%s], radius: 0.6, particles: 1000, "
            "ignite_at: 0}]",
            axes == 3 ? ", 16" : "", axes == 3 ? ", -1" : "", axes == 3 ? ", 9" : "", depth);
        const float *soot = plane_of(fire, "air.soot", 0);
        double least = 0, most = 0, beyond = 0;
        for (int substep = 0; substep < 30; substep++) {
            run_for(fire, keys_of_fire(fire)->substep);
            FOR_EACH_CELL(cell, fire) {
                least = fmin(least, (double)soot[cell]);
                most = fmax(most, (double)soot[cell]);
                beyond +=
                    air_place_of(grid_of(fire), cell).at[0] > 12 ? fabs((double)soot[cell]) : 0;
            }
        }
        cr_expect(least == 0 && beyond == 0, "%g, %g", least, beyond);
        expect_between(most / keys_of_fire(fire)->raw.soot_yield, 0.8, 1.000001);
    }
}

Test(fireball_turbulence, a_set_has_come_as_far_as_the_wind_has_blown_since_its_reset) {
    world *fire = fire_2_with("cells: [20, 20, 20], substep: 0.05, rise: 0, swirl: 0, raw: "
                              "{eddy_life: 0.8}, fuel: [], " ALL_OPEN_3D);
    blow(fire, wind);
    run_for(fire, 0.6);
    const double ages[FIREBALL_SETS] = {0.55, 0.15}; /* they were reset in substeps 0 and 8 */
    const int middle = air_cell_at(grid_of(fire), 10, 10, 10);
    for (int plane = 0; plane < 6; plane++)
        expect_near((double)plane_of(fire, "fireball.displacement", plane)[middle],
                    wind[plane % 3] * ages[plane / 3] / 0.25, 1e-4);
}

Test(fireball_turbulence, hot_air_is_stirred_in_proportion_and_not_pushed_as_a_whole) {
    double speeds[2];
    for (int i = 0; i < 2; i++) {
        world *fire =
            fire_2_with("cells: [32, 32, 32], rise: 0, swirl: 0, raw: {stirring: %d, eddy_size: "
                        "1}, fuel: [], " ALL_OPEN_3D
                        ", heat: [{time: 0, position: [4, 4, 4], radius: 99, temperature: 2000}]",
                        3 + 3 * i);
        run_for(fire, keys_of_fire(fire)->substep);
        double sum = 0, squares = 0;
        FOR_EACH_CELL(cell, fire) {
            const double speed = (double)plane_of(fire, "air.velocity", 1)[cell];
            sum += speed / (32 * 32 * 32);
            squares += speed * speed / (32 * 32 * 32);
        }
        speeds[i] = sqrt(squares);
        expect_between(speeds[i] / (keys_of_fire(fire)->raw.stirring * keys_of_fire(fire)->substep),
                       0.5, 1.5);
        expect_near(sum / speeds[i], 0, 0.05);
    }
    expect_near(speeds[1] / speeds[0], 2, 0.1);
}

Test(fireball_turbulence, version_2_changes_nothing_that_a_key_does_not) {
    static const char keys[] = "cells: [12, 12, 12], fuel: [{center: [1.5, 1, 1.5], radius: 0.4, "
                               "particles: 300, ignite_at: 0}]";
    world *const fires[] = {
        fire_with("%s", keys),
        fire_2_with("%s, advection: semi_lagrangian, turbulence: 0, soot: 1", keys),
        fire_2_with("%s", keys),
        fire_with("%s, advection: maccormack, turbulence: 1, soot: 2", keys)};
    for (size_t i = 0; i < COUNT_OF(fires); i++)
        run_for(fires[i], 0.3);
    cr_expect_eq(world_hash(fires[0]), world_hash(fires[1]));
    cr_expect_eq(world_hash(fires[2]), world_hash(fires[3]));
    cr_expect_neq(world_hash(fires[0]), world_hash(fires[2]));
}

static size_t clamps_of(const world *fire) {
    size_t count = 0;
    for (size_t i = 0; i < fire->events.count; i++)
        count += fire->events.items[i].kind == FIREBALL_CLAMPED_EVENT;
    return count;
}

Test(fireball_turbulence, air_at_the_speed_limit_is_stopped_and_one_event_says_so) {
    world *fire = fire_with("cells: [8, 8], " ALL_OPEN_2D ", " CALM);
    blow(fire, (double[]){16000, 0, 0});
    run_for(fire, 0.1);
    cr_expect_eq(clamps_of(fire), 0);
    blow(fire, (double[]){16000, 400, 0});
    run_for(fire, 0.5);
    cr_assert_eq(clamps_of(fire), 1);
    cr_expect(fire->events.items[0].time == 4 && fire->events.items[0].value == AIR_SPEED_LIMIT);
    FOR_EACH_CELL(cell, fire)
    cr_expect_lt(fabsf(plane_of(fire, "air.velocity", 0)[cell]), AIR_SPEED_LIMIT);
}

/* One end of a key's range or the other, or else the value between. */
static double extreme(uint32_t seed, uint32_t use, double least, double usual, double most) {
    return (double[]){least, usual, most}[(int)(3 * setup_random(seed, 0, use))];
}

static void expect_finite(const world *fire, uint32_t seed) {
    for (const lane *own = fire->plan.lanes; own < fire->plan.lanes + fire->plan.lane_count;
         own++) {
        bool finite = true;
        for (uint32_t plane = 0;
             own->kind == LANE_STATE && own->type == LANE_FLOAT && plane < own->planes; plane++)
            for (uint32_t i = 0; i < own->count; i++)
                finite &= fabsf(((const float *)lane_plane(own, plane))[i]) < 0x1p60f;
        cr_expect(finite, "seed %u, lane %s", seed, own->name);
    }
}

Test(fireball_turbulence, scenes_at_the_ends_of_every_range_go_on_with_finite_values) {
    size_t clamped = 0;
    for (uint32_t seed = 0; seed < 120; seed++) {
        const double cell = extreme(seed, 0, 0.001, 0.25, 10),
                     step = extreme(seed, 1, 1e-4, 0.02, 0.05);
        const char *middle = formatted("[%g, %g%s]", 3 * cell, 3 * cell,
                                       seed % 2 ? formatted(", %g", 3 * cell) : "");
        world *fire = fire_from(
            1 + (int)(seed / 2 % 2),
            formatted("cells: [9, 12%s], cell: %g, substep: %g, open: [%s], burn_time: %g, size: "
                      "8, turbulence: %g, solver: %s, "
                      "raw: {diffusion: 0, gas_yield: %g, buoyancy: %g, confinement: %g, drag: %g, "
                      "fuel_density: %g, cooling: %g, flame_temperature: 4000}, "
                      "blasts: [{time: %g, position: %s, radius: 1000, strength: 60}], fuel: "
                      "[{center: %s, radius: %g, particles: 60, ignite_at: 0}]",
                      seed % 2 ? ", 7" : "", cell, step, seed % 3 ? "top, bottom" : "",
                      extreme(seed, 2, 0.05, 0.6, 10), extreme(seed, 3, 0, 1, 4),
                      seed % 5 ? "multigrid" : "gauss_seidel", extreme(seed, 4, 0, 26, 1e5),
                      extreme(seed, 5, 0, 0.01, 1), extreme(seed, 6, 0, 3, 30),
                      extreme(seed, 7, 0, 30, 1e4), extreme(seed, 8, 0.01, 1, 100),
                      extreme(seed, 9, 0, 3e3, 1e7), 5 * step, middle, middle,
                      extreme(seed, 10, 0.001, 2 * cell, 1000)));
        run_for(fire, 60 * step);
        expect_finite(fire, seed);
        clamped += clamps_of(fire);
    }
    cr_log_info("%zu were clamped", clamped);
    cr_expect_gt(clamped, 0);
}
