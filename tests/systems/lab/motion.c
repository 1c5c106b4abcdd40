/* Particles as a material: conservation, gravity, friction, fluid, and terrain. */
#include "tests/systems/lab/support.h"

#define GRAVITY 9.8
#define BALL "material: solid, disc: {center: [%g, %g], radius: %g}"
#define SHELF "{box: {min: [0, 0.5], max: [0.8, 0.5334]}}"

static double metres(const world *lab, int axis, int particle) {
    return particle_value(lab, "lab.position", axis, particle) * CELL;
}

static double centre(const world *lab, int object, int axis) {
    return spread_of(lab, object, "lab.position", axis).mean * CELL;
}

static double grid_mass(const world *lab) {
    const int *sums = plan_values(&lab->plan, "lab.grid", 0);
    double total = 0;
    for (uint32_t i = 0; i < lab_node_count(lab->scene->setup); i++)
        total += sums[LAB_SUMS * i + LAB_MASS];
    return total / (double)LAB_MASS_SCALE;
}

Test(lab_motion, grid_mass_equals_particle_mass_throughout_a_burst) {
    FOR_EACH_SEED(seed) {
        world *lab = lab_world(seed, "cells: [31, 17], objects: [%s, %s]",
                               station("sealed_charge", 0.3, LIT), station("solid", 0.7, ""));
        for (int look = 0; look < 20; look++) {
            run_for(lab, 0.05);
            expect_near(grid_mass(lab) / (body_of(lab, 0)->count + body_of(lab, 1)->count), 1,
                        1e-4);
        }
        cr_expect_gt(outcome_of(lab, 0).vented, 0);
    }
}

/* About the origin, in cells times m/s. A particle's affine matrix holds a part of it (Jiang et
 * al., "The Affine Particle-In-Cell Method", 2015). */
static double angular_momentum(const world *lab) {
    double total = 0;
    FOR_EACH_PARTICLE(i, lab, 0) {
        total += metres(lab, 0, i) / CELL * particle_value(lab, "lab.velocity", 1, i) -
                 metres(lab, 1, i) / CELL * particle_value(lab, "lab.velocity", 0, i);
        total +=
            (particle_value(lab, "lab.affine", 2, i) - particle_value(lab, "lab.affine", 1, i)) / 4;
    }
    return total;
}

Test(lab_motion, a_spinning_disc_keeps_its_angular_momentum) {
    const double spins[] = {3, -6, 12};
    for (size_t i = 0; i < COUNT_OF(spins); i++) {
        world *lab =
            lab_world(1, "cells: [24, 24], gravity: [0, 0], objects: [{" BALL ", spin: %g}]", 0.4,
                      0.4, 0.2, spins[i]);
        const double before = angular_momentum(lab);
        const double rigid = spins[i] * 0.2 * 0.2 / 2 / CELL * body_of(lab, 0)->count;
        expect_near(before / rigid, 1, 0.05);
        run_for(lab, 2);
        /* Momentum is summed in steps of 2^-14 m/s. That rounding is the only loss, and costs a
         * slow disc most. */
        expect_near(angular_momentum(lab) / before, 1, 0.03 / fabs(spins[i]));
    }
}

Test(lab_motion, a_thrown_ball_follows_the_formula_under_any_gravity) {
    const double gravity[2] = {2, -GRAVITY}, velocity[2] = {0.5, 1}, seconds = 0.5;
    world *lab = lab_world(
        1, "cells: [40, 48], gravity: [%g, %g], objects: [{" BALL ", velocity: [%g, %g]}]",
        gravity[0], gravity[1], 0.3, 1.2, 0.1, velocity[0], velocity[1]);
    const double start[2] = {centre(lab, 0, 0), centre(lab, 0, 1)};
    run_for(lab, seconds);
    for (int axis = 0; axis < 2; axis++) {
        /* Symplectic Euler falls g t dt / 2 further than the parabola. */
        const double fall = gravity[axis] * seconds * (seconds + SUBSTEP) / 2;
        expect_near(centre(lab, 0, axis) - start[axis], velocity[axis] * seconds + fall, 5e-4);
        expect_near(spread_of(lab, 0, "lab.velocity", axis).mean,
                    velocity[axis] + gravity[axis] * seconds, 2e-3);
    }
}

Test(lab_motion, a_sliding_block_slows_by_coulomb_friction) {
    const double frictions[] = {0, 0.2, 0.4}, speed = 2, seconds = 0.3;
    for (size_t i = 0; i < COUNT_OF(frictions); i++) {
        world *lab =
            lab_world(1, "cells: [48, 12], friction: %g, objects: [%s]", frictions[i],
                      layer("solid", 0.1, 0.5, 0.1, formatted("velocity: [%g, 0]", speed)));
        run_for(lab, seconds);
        const double lost = frictions[i] * GRAVITY * seconds;
        expect_near(spread_of(lab, 0, "lab.velocity", 0).mean, speed - lost, 0.1 * lost + 0.005);
    }
}

Test(lab_motion, a_column_of_fluid_spreads_into_a_pool_and_a_solid_one_stands) {
    world *fluid = lab_world(1, "cells: [48, 16], objects: [%s]",
                             layer("flammable_fluid", 0.65, 0.95, 0.3, ""));
    world *solid =
        lab_world(1, "cells: [48, 16], objects: [%s]", layer("solid", 0.65, 0.95, 0.3, ""));
    run_for(fluid, 3);
    run_for(solid, 3);
    const spread across = spread_of(fluid, 0, "lab.position", 0);
    expect_between((across.most - across.least) * CELL, 1.4, 1.6);
    expect_near(centre(fluid, 0, 1), 0.3 * 0.3 / 1.6 / 2, 0.015);
    expect_near(centre(solid, 0, 1), 0.15, 0.01);
}

Test(lab_motion, charges_at_rest_do_not_crack_under_their_own_weight) {
    for (int kind = 0; kind < CHARGE_KINDS; kind++) {
        world *lab =
            lab_world(1, "cells: [16, 12], objects: [%s]", station(charges[kind], 0.25, ""));
        run_for(lab, 3);
        cr_expect(outcome_of(lab, 0).mean_crack == 0, "%s", charges[kind]);
        cr_expect_eq(lab->events.count, 0);
    }
}

/* The wall runs through (0.8 + shift, 0.5) at an angle to the vertical, and out of the world. */
static double distance_past_wall(const world *lab, int particle, double shift, double angle) {
    return (metres(lab, 0, particle) - 0.8 - shift) * cos(angle) -
           (metres(lab, 1, particle) - 0.5) * sin(angle);
}

static const char *one_cell_wall(double shift, double angle) {
    return formatted("{capsule: {from: [%g, %g], to: [%g, %g], radius: %.9g}}",
                     0.8 + shift - sin(angle), 0.5 - cos(angle), 0.8 + shift + sin(angle),
                     0.5 + cos(angle), CELL / 2);
}

/* Kicks every particle at 84 m/s, fanned out over the half turn that faces the wall. */
static double furthest_fragment(const char *terrain, double shift, double angle) {
    world *lab = lab_world(1, "cells: [48, 30], terrain: [%s], objects: [{" BALL "}]", terrain,
                           0.55, 0.55, 0.12);
    float *kick_x = plan_values(&lab->plan, "lab.kick", 0),
          *kick_y = plan_values(&lab->plan, "lab.kick", 1);
    FOR_EACH_PARTICLE(i, lab, 0) {
        const double heading = M_PI * ((i + 0.5) / body_of(lab, 0)->count - 0.5) - angle;
        kick_x[i] = (float)(84 * cos(heading));
        kick_y[i] = (float)(84 * sin(heading));
    }
    double furthest = -HUGE_VAL;
    for (int substep = 0; substep < 120; substep++) {
        run_for(lab, SUBSTEP);
        FOR_EACH_PARTICLE(i, lab, 0) {
            furthest = fmax(furthest, distance_past_wall(lab, i, shift, angle));
        }
    }
    return furthest;
}

Test(lab_motion, no_fragment_at_84_m_s_crosses_a_one_cell_wall_at_any_angle_or_offset) {
    const double angles[] = {0, 0.1, 0.4, M_PI / 4, -M_PI / 4, 1.1};
    for (size_t i = 0; i < COUNT_OF(angles); i++)
        for (int quarter = 0; quarter < 4; quarter++) {
            const double shift = CELL * quarter / 4, angle = angles[i];
            const bool starts_behind = (0.55 - 0.8) * cos(angle) - 0.05 * sin(angle) < -0.12;
            cr_assert(starts_behind);
            expect_between(furthest_fragment(one_cell_wall(shift, angle), shift, angle), -CELL, 0);
        }
    cr_expect_gt(furthest_fragment("", 0, 0), 0.5, "with no wall they fly on");
}

Test(lab_motion, a_keg_bursting_in_a_thin_round_shell_stays_inside_it) {
    FOR_EACH_SEED(seed) {
        world *lab = lab_world(
            seed,
            "cells: [30, 30], terrain: [{disc: {center: [0.5, 0.5], radius: 0.3334}},"
            " {disc: {center: [0.5, 0.5], radius: 0.3}, cut: true}],"
            " objects: [{material: sealed_charge, disc: {center: [0.5, 0.4], radius: 0.12}, " LIT
            "}]");
        run_for(lab, 1);
        cr_expect_eq(outcome_of(lab, 0).vented, body_of(lab, 0)->count);
        FOR_EACH_PARTICLE(i, lab, 0) {
            expect_between(hypot(metres(lab, 0, i) - 0.5, metres(lab, 1, i) - 0.5), 0,
                           0.3 + CELL / 4);
        }
        expect_between(air_at(lab, "air.temperature", 0.5, 0.5), 50, 1000);
        expect_near(air_at(lab, "air.temperature", 0.5, 0.92), 0, 1e-3);
    }
}

Test(lab_motion, a_ball_rests_on_a_thin_shelf_and_falls_through_a_cut_in_it) {
    world *whole =
        lab_world(1, "cells: [24, 30], objects: [{" BALL "}], terrain: [%s]", 0.4, 0.7, 0.1, SHELF);
    world *cut = lab_world(1, "cells: [24, 30], objects: [{" BALL "}], terrain: [%s, %s]", 0.4, 0.7,
                           0.1, SHELF, "{box: {min: [0.2, 0.4], max: [0.6, 0.6]}, cut: true}");
    run_for(whole, 3);
    run_for(cut, 0.35);
    expect_near(centre(whole, 0, 1), 0.5334 + 0.1, CELL);
    expect_between(centre(cut, 0, 1), 0.05, 0.15);
}

Test(lab_motion, a_block_slides_down_a_smooth_diagonal_ramp_by_the_formula) {
    world *lab =
        lab_world(1, "cells: [48, 48], friction: 0,"
                     " terrain: [{capsule: {from: [-0.4, 1.5], to: [1.5, -0.4], radius: 0.2}}],"
                     " objects: [{material: solid, capsule: {from: [0.25, 1.23], to: [0.45, 1.03], "
                     "radius: 0.06}}]");
    const double seconds = 0.4;
    run_for(lab, seconds);
    const double along =
        (spread_of(lab, 0, "lab.velocity", 0).mean - spread_of(lab, 0, "lab.velocity", 1).mean) *
        M_SQRT1_2;
    expect_near(along / (GRAVITY * M_SQRT1_2 * seconds), 1, 0.03);
    expect_between((centre(lab, 0, 0) + centre(lab, 0, 1) - 1.1) * M_SQRT1_2, 0.2, 0.32);
}

Test(lab_motion, an_object_gets_no_particle_inside_terrain) {
    world *lab = lab_world(
        1, "cells: [24, 12], terrain: [{box: {min: [0.4, -1], max: [1, 1]}}], objects: [%s]",
        layer("solid", 0.2, 0.6, 0.2, ""));
    cr_expect_eq(body_of(lab, 0)->count, 12 * 12);
    expect_between(spread_of(lab, 0, "lab.position", 0).most * CELL, 0.38, 0.4);
}
