/* Nothing passes a wall one cell thick. */
#include "core/numeric.h"
#include "tests/systems/fireball/support.h"

#define FUEL_3D "fuel: [{center: [2.2, 1.9, 2], radius: 0.4, particles: 2000, ignite_at: 0}]"
#define FUEL_2D "fuel: [{center: [2.2, 1.9], radius: 0.4, particles: 2000, ignite_at: 0}]"

static const char *const rooms[] = {
    "cells: [17, 17, 17], obstacles: [{box: {min: [0.5, 0.5, 0.5], max: [3.5, 3.5, 3.5]}}, {box: "
    "{min: [0.75, 0.75, 0.75], max: [3.25, 3.25, 3.25]}, cut: true}], " FUEL_3D,
    "cells: [17, 17, 17], obstacles: [{sphere: {center: [2, 2, 2], radius: 1.5}}, {sphere: "
    "{center: [2, 2, 2], radius: 1.25}, cut: true}], " FUEL_3D,
    "cells: [17, 17], obstacles: [{sphere: {center: [2, 2], radius: 1.5}}, {sphere: {center: [2, "
    "2], radius: 1.25}, cut: true}], " FUEL_2D,
};

static bool is_indoors(const world *fire, const double point[3]) {
    const fireball_scene *keys = keys_of_fire(fire);
    return solids_distance(keys->solids, 1, keys->axes, point) < 0;
}

static void expect_all_indoors(const world *fire) {
    const fireball_scene *keys = keys_of_fire(fire);
    const air_grid grid = fireball_grid(keys);
    const float *heat = plan_values(&fire->plan, "air.temperature", 0),
                *soot = plan_values(&fire->plan, "air.soot", 0);
    int strays = 0, tainted = 0;
    for (int i = 0; i < keys->particles; i++)
        strays += !is_indoors(fire, particle_of_fire(fire, i).position);
    for (int cell = 0; cell < (int)air_stored_cells(grid); cell++) {
        const air_place own = air_place_of(grid, cell);
        const double centre[3] = {(own.at[0] - 0.5) * keys->cell, (own.at[1] - 0.5) * keys->cell,
                                  grid.slab ? (own.at[2] - 0.5) * keys->cell : 0};
        tainted += !is_indoors(fire, centre) && (heat[cell] != 0 || soot[cell] != 0);
    }
    cr_expect_eq(strays, 0, "%d particles are out", strays);
    cr_expect_eq(tainted, 0, "%d cells outside hold heat or soot", tainted);
}

Test(fireball_walls, the_fiercest_fuel_in_a_sealed_room_stays_in_it_and_stays_finite) {
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        world *fire = fire_with("size: 8, burn_time: 0.05, swirl: 4, rise: 10, %s", rooms[i]);
        run_for(fire, 0.1);
        expect_all_indoors(fire);
        expect_between(outcome_of_fire(fire).peak_temperature, 600, 2400);
        run_for(fire, 5);
        expect_all_indoors(fire);
        expect_between(outcome_of_fire(fire).peak_temperature, 0, 2400);
        expect_near(outcome_of_fire(fire).fuel_left, 0, 0);
    }
}

Test(fireball_walls, particles_at_any_speed_stay_in) {
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        world *fire = fire_with("raw: {drag: 0}, %s", rooms[i]);
        const lane *velocity = plan_find_lane(&fire->plan, "fireball.velocity");
        for (uint32_t step = 0; step < 30; step++) {
            for (uint32_t axis = 0; axis < velocity->planes; axis++)
                for (uint32_t k = 0; k < velocity->count; k++)
                    ((float *)lane_plane(velocity, axis))[k] =
                        (float)((setup_random(step, k, axis) - 0.5) * pow(10, k % 7));
            run_for(fire, 1.0 / 30);
        }
        expect_all_indoors(fire);
        cr_expect_gt(outcome_of_fire(fire).radius, 0.7);
    }
}

Test(fireball_walls, a_world_closed_on_every_side_keeps_its_fuel) {
    world *fire = fire_with("cells: [15, 13, 14], open: [], size: 8, " FUEL_3D);
    run_for(fire, 5);
    cr_expect_eq(outcome_of_fire(fire).escaped, 0);
    cr_expect_eq(outcome_of_fire(fire).states[FIREBALL_SPENT], 2000);
}
