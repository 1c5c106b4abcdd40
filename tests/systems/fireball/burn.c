/* How fuel lights, burns and spreads. */
#include "tests/systems/fireball/support.h"

#define BALL "fuel: [{center: [4, 1.5, 4], radius: 0.6, ignite_at: 0}]"
#define SMALL                                                                              \
    "cells: [20, 28, 20], fuel: [{center: [2.5, 1.5, 2.5], radius: 0.5, particles: 3000, " \
    "ignite_at: 0}]"

Test(fireball_burn, fuel_burnt_and_fuel_left_add_up_even_as_fuel_escapes) {
    world *fire =
        fire_with("cells: [40, 24, 17], fuel: [{center: [1, 1.5, 0.6], radius: 0.6, ignite_at: 0}, "
                  "{center: [7, 1, 2], radius: 0.3, particles: 100, ignite_at: 0.2}]");
    double worst = 0;
    for (int i = 0; i < 10; i++) {
        run_for(fire, 0.1);
        const fireball_outcome now = outcome_of_fire(fire);
        worst = fmax(worst, fabs((now.fuel_left + now.fuel_burnt) / now.fuel_start - 1));
    }
    cr_log_info("out by %.2g at worst", worst);
    expect_between(worst, 0, 1e-5);
    cr_expect_gt(outcome_of_fire(fire).escaped, 0);
    cr_expect_eq(outcome_of_fire(fire).states[FIREBALL_BURNING], 0);
}

Test(fireball_burn, a_ball_lit_at_its_centre_burns_outward_and_to_completion) {
    static const char *const scenes[] = {
        "cells: [48, 48, 48], cell: 0.1, fuel: [{center: [2.4, 2.4, 2.4], radius: 0.6, particles: "
        "8000, ignite_at: 0, core: 0.3}]",
        "cells: [96, 96], cell: 0.05, fuel: [{center: [2.4, 2.4], radius: 0.6, particles: 8000, "
        "ignite_at: 0}]"};
    enum { PARTICLES = 8000, SHELLS = 3 };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        world *fire = fire_with("%s", scenes[i]);
        int shell_of[PARTICLES], members[SHELLS] = {0};
        double waited[SHELLS] = {0};
        for (int k = 0; k < PARTICLES; k++) {
            shell_of[k] = (int)(distance_between(particle_of_fire(fire, k).position,
                                                 keys_of_fire(fire)->balls[0].at) /
                                0.601 * SHELLS);
            members[shell_of[k]]++;
        }
        for (int step = 0; step < 45; step++) {
            for (int k = 0; k < PARTICLES; k++)
                waited[shell_of[k]] += (particle_of_fire(fire, k).state == FIREBALL_UNIGNITED) /
                                       (30.0 * members[shell_of[k]]);
            run_for(fire, 1.0 / 30);
        }
        cr_log_info("the shells light at %.3f, %.3f and %.3f s", waited[0], waited[1], waited[2]);
        cr_expect(waited[0] < waited[1] && waited[1] < waited[2]);
        cr_expect_eq(outcome_of_fire(fire).states[FIREBALL_SPENT], PARTICLES);
    }
}

Test(fireball_burn, fuel_waits_for_its_time_or_for_heat) {
    world *fire = fire_with("cells: [64, 24], fuel: [{center: [2, 1], radius: 0.6, particles: 900, "
                            "ignite_at: 0.5}, {center: [3.2, 1], radius: 0.3, particles: 90}, "
                            "{center: [14, 1], radius: 0.3, particles: 10}]");
    run_for(fire, 0.5);
    cr_expect_eq(outcome_of_fire(fire).states[FIREBALL_UNIGNITED], 1000);
    expect_near(outcome_of_fire(fire).peak_temperature, FIREBALL_AMBIENT, 0);
    run_for(fire, 1.5);
    cr_expect_eq(outcome_of_fire(fire).states[FIREBALL_UNIGNITED], 10);
}

Test(fireball_burn, the_radius_hardly_depends_on_the_grid_or_the_substep) {
    world *coarse = fire_with(BALL), *fine = fire_with("cells: [64, 64, 64], cell: 0.125, " BALL),
          *brief = fire_with("substep: 0.01666667, " BALL);
    for (int i = 1; i <= 4; i++) {
        run_for(coarse, 0.5);
        run_for(fine, 0.5);
        run_for(brief, 0.5);
        const double radius = outcome_of_fire(coarse).radius;
        const double finer = outcome_of_fire(fine).radius / radius,
                     briefer = outcome_of_fire(brief).radius / radius;
        cr_log_info("at %.1f s: %.3f m, times %.3f and %.3f", i * 0.5, radius, finer, briefer);
        expect_near(finer, 1, 0.15);
        expect_near(briefer, 1, 0.15);
    }
}

static world *small_fire_after(double seconds, const char *knob) {
    world *fire = fire_with(SMALL ", %s", knob);
    run_for(fire, seconds);
    return fire;
}

static double mean_height(const world *fire) {
    double sum = 0;
    for (int i = 0; i < keys_of_fire(fire)->particles; i++)
        sum += particle_of_fire(fire, i).position[1];
    return sum / keys_of_fire(fire)->particles;
}

static double all_soot(const world *fire) {
    const float *soot = plan_values(&fire->plan, "air.soot", 0);
    double sum = 0;
    for (uint32_t cell = 0; cell < air_stored_cells(fireball_grid(keys_of_fire(fire))); cell++)
        sum += (double)soot[cell];
    return sum;
}

Test(fireball_burn, each_knob_does_what_it_says) {
    expect_near(outcome_of_fire(small_fire_after(0.6, "size: 3")).radius /
                    outcome_of_fire(small_fire_after(0.6, "size: 2")).radius,
                1.5, 0.2);
    const fireball_outcome slow = outcome_of_fire(small_fire_after(0.6, "burn_time: 1.2"));
    expect_between(slow.fuel_left / slow.fuel_start, 0.05, 0.5);
    expect_between(outcome_of_fire(small_fire_after(1.2, "burn_time: 1.2")).fuel_left /
                       slow.fuel_start,
                   0, 0.01);
    cr_expect_gt(mean_height(small_fire_after(1, "rise: 2")),
                 mean_height(small_fire_after(1, "rise: 0")) + 1);
    expect_near(all_soot(small_fire_after(0.5, "soot: 2")) /
                    all_soot(small_fire_after(0.5, "soot: 1")),
                2, 1e-3);
}

Test(fireball_burn, a_raw_parameter_overrides_its_knob) {
    cr_expect_eq(world_hash(small_fire_after(0.3, "rise: 5, raw: {buoyancy: 0}")),
                 world_hash(small_fire_after(0.3, "rise: 0")));
}

Test(fireball_burn, threads_and_instruction_sets_change_no_bit) {
    static const char *const scenes[] = {"fireball.flat", "fireball.room", "fireball.syrup",
                                         "fireball.cavity"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        const scene *source =
            scene_from_text(read_whole(formatted(SOURCE_FOLDER "/scenes/%s.yaml", scenes[i])));
        world *plain = world_with(source, (world_options){.ref = {.threads = 1, .simd = SIMD_OFF}});
        world *fast =
            world_with(source, (world_options){.ref = {.threads = 3, .divide_all = true}});
        run_for(plain, 0.2);
        run_for(fast, 0.2);
        cr_expect_eq(world_hash(plain), world_hash(fast), "%s", scenes[i]);
    }
}

Test(fireball_burn, the_lanes_of_32_cubed_with_16384_particles_take_under_6_mb) {
    const world *fire =
        world_with(fire_with("open: [top], " BALL)->scene, (world_options){.ref = {.threads = 8}});
    size_t bytes = fire->backend->counters.working_bytes;
    for (size_t i = 0; i < fire->plan.lane_count; i++)
        bytes += lane_bytes(&fire->plan.lanes[i]);
    cr_expect_lt(bytes, 5500000); /* which leaves room for the scene and the plan */
}

Test(fireball_burn, a_substep_is_what_the_manual_specifies, .timeout = 120) {
    if (shell("/usr/bin/python3 -c 'import numpy'").status != 0)
        cr_skip_test("python3-numpy is not installed");
    const command_result result =
        shell("/usr/bin/python3 -B '" SOURCE_FOLDER "/tests/systems/fireball/by_manual.py'");
    expect_status(result, 0);
}
