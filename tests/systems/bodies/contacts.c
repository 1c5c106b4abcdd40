/* The contact solver, against mechanics and against what a player would expect. */
#include "tests/systems/bodies/support.h"

#include <stdlib.h>

enum { CRATES = 12, RATE = 60 };
#define STACK(height)                              \
    "{position: [0, 0.5, 0], copies: [1, " #height \
    ", 1], spacing: [0, 1, 0], jitter: [0.05, 0, 0.05], tumble: [0, 20, 0], " CRATE "}"

static triple axis_of(bodies_state crate, int axis) {
    return triple_rotated(crate.axis, crate.w, (triple){axis == 0, axis == 1, axis == 2});
}

static double half_width(bodies_state crate, triple way) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += fabs(triple_dot(axis_of(crate, axis), way)) / 2;
    return sum;
}

/* Between two unit cubes, by all 15 axes; under 0 where they overlap. */
static double gap_between(bodies_state a, bodies_state b) {
    double gap = -HUGE_VAL;
    for (int i = 0; i < 15; i++) {
        triple way = i < 9 ? triple_cross(axis_of(a, i % 3), axis_of(b, i / 3))
                           : axis_of(i < 12 ? a : b, i % 3);
        if (triple_length(way) < 1e-3)
            continue;
        way = triple_scaled(way, 1 / triple_length(way));
        gap = fmax(gap, fabs(triple_dot(triple_plus(a.position, b.position, -1), way)) -
                            half_width(a, way) - half_width(b, way));
    }
    return gap;
}

/* The worst of each crate's least gap, to the floor or to another crate, either way. */
static double worst_fit(const world *pile, uint32_t crates) {
    double worst = 0;
    for (uint32_t i = 1; i <= crates; i++) {
        const bodies_state crate = body_of(pile, i);
        double least = crate.position.y - half_width(crate, (triple){0, 1, 0});
        for (uint32_t k = 1; k <= crates; k++)
            least = k == i ? least : fmin(least, gap_between(crate, body_of(pile, k)));
        worst = fmax(worst, fabs(least));
    }
    return worst;
}

static uint32_t steps_to_sleep(world *target, uint32_t most) {
    uint32_t steps = 0;
    for (; steps <= most && awake_in(target); steps++)
        stepped(target, 1);
    return steps;
}

static double spread_of(const world *pile) {
    double sum = 0;
    for (uint32_t i = 1; i <= CRATES; i++)
        sum += hypot(body_of(pile, i).position.x, body_of(pile, i).position.z) / CRATES;
    return sum;
}

Test(bodies_contacts, twelve_crates_settle_sleep_scatter_and_sleep_again) {
    const long drops = number_from_environment("BRISANCE_DROPS", 5);
    double soonest = HUGE_VAL, latest = 0, worst = 0;
    for (long seed = 1; seed <= drops; seed++) {
        world *pile = world_from("{seed: %ld, bodies: {list: [" FLOOR
                                 ", {position: [0, 2.8, 0], copies: [1, 12, 1], spacing: [0, 0.8, "
                                 "0], jitter: [1.5, 0, 1.5], tumble: [0, 180, 0], " CRATE "}]}}",
                                 seed);
        const uint32_t steps = steps_to_sleep(pile, 8 * RATE);
        const double spread = spread_of(pile), fit = worst_fit(pile, CRATES);
        cr_expect_leq(steps, 8 * RATE, "seed %ld", seed);
        tell(pile, blast_at(0, 0, 0, 4, 6), NULL);
        cr_expect_geq(awake_in(pile), CRATES / 2, "seed %ld", seed);
        cr_expect_leq(steps_to_sleep(pile, 8 * RATE), 8 * RATE, "seed %ld", seed);
        cr_expect_gt(spread_of(pile), spread + 1, "seed %ld", seed);
        worst = fmax(worst, fmax(fit, worst_fit(pile, CRATES)));
        soonest = fmin(soonest, steps);
        latest = fmax(latest, steps);
    }
    cr_expect_leq(worst, 0.01);
    cr_log_info("asleep after %.1f to %.1f s; worst overlap or gap %.4f m", soonest / RATE,
                latest / RATE, worst);
}

Test(bodies_contacts, a_stack_of_five_stands_for_a_minute_without_sleeping) {
    world *stack = world_from("bodies: {sleep_after: 100, list: [" FLOOR ", " STACK(5) "]}");
    const triple start = body_of(stack, 5).position;
    stepped(stack, 60 * RATE);
    cr_expect_eq(awake_in(stack), 5);
    expect_triple(body_of(stack, 5).position, start.x, start.y, start.z, 0.01);
    expect_triple(body_of(stack, 5).velocity, 0, 0, 0, 1e-3);
    cr_expect_leq(worst_fit(stack, 5), 0.005);
}

Test(bodies_contacts, a_weak_blast_one_step_before_sleep_restarts_the_timer) {
    static const char source[] = "bodies: {list: [" FLOOR ", " STACK(2) "]}";
    const uint32_t steps = steps_to_sleep(world_from(source), RATE);
    cr_assert(steps >= RATE / 2 && steps <= RATE);
    world *stack = world_from(source);
    stepped(stack, steps - 1);
    tell(stack, blast_at(0, 2.5f, 0, 1, 1e-4f), NULL);
    const uint32_t more = steps_to_sleep(stack, RATE);
    cr_expect(more >= RATE / 2 && more <= RATE, "%u", more);
}

Test(bodies_contacts, a_blast_on_one_body_wakes_its_whole_island_and_no_other) {
    world *rows = world_from(
        "bodies: {list: [" FLOOR
        ", {position: [-99, 0.5, 0], copies: [190, 1, 2], spacing: [1.01, 0, 3], " CRATE "}]}");
    cr_assert_leq(steps_to_sleep(rows, RATE), RATE);
    tell(rows, blast_at(-100, 0.5f, 0, 1, 0), NULL);
    cr_expect_eq(awake_in(rows), 190);
    cr_expect(body_of(rows, 190).awake && !body_of(rows, 191).awake);
}

Test(bodies_contacts, an_island_stays_awake_while_one_member_moves) {
    world *row = world_from(
        "bodies: {gravity: [0, 0, 0], list: [{copies: [150, 1, 1], spacing: [1.01, 0, 0], " CRATE
        "},"
        "{position: [-1.01, 0, 0], angular_velocity: [1, 0, 0], " BALL
        "}, {position: [0, 5, 0], " CRATE "}]}");
    stepped(row, RATE);
    cr_expect_eq(awake_in(row), 151);
}

Test(bodies_contacts, a_collision_with_a_sleeper_keeps_momentum_and_does_not_bounce) {
    world *pair =
        world_from("bodies: {gravity: [0, 0, 0], list: [{mass: 3, velocity: [20, 0, 0], " BALL
                   "}, {mass: 1, position: [4, 0, 0], asleep: true, " BALL "}]}");
    stepped(pair, RATE / 2);
    cr_expect_float_eq(3 * body_of(pair, 0).velocity.x + body_of(pair, 1).velocity.x, 60, 1e-3);
    expect_triple(body_of(pair, 1).velocity, 15, 0, 0, 0.3);
}

Test(bodies_contacts, a_crowd_of_every_kind_keeps_its_momentum_and_loses_energy) {
    static const char *const kinds[] = {
        "sphere, radius: 0.4", "box, half_extents: [0.4, 0.3, 0.2]",
        "capsule, center1: [0, -0.3, 0], center2: [0, 0.3, 0], radius: 0.2",
        "hull, points: [[0.5, 0, 0], [-0.3, 0.4, 0], [-0.3, -0.3, 0.4], [-0.3, -0.3, -0.4]]"};
    text list = {0};
    for (int i = 0; i < 4; i++)
        text_add(
            &list,
            "{mass: %d, position: [%g, 0, 0], velocity: [%d, 0, 0], copies: [1, 3, 3], spacing: "
            "[0, 1, 1], jitter: [0, 0.1, 0.1], tumble: [180, 180, 180], shapes: [{kind: %s}]},",
            i + 1, 1.2 * i, 6 - 3 * i, kinds[i]);
    world *crowd = world_from("bodies: {gravity: [0, 0, 0], sleep_after: 9, list: [%s]}",
                              (char *)kept(list.data, free));
    stepped(crowd, RATE);
    triple momentum = {0};
    double energy = 0;
    for (uint32_t i = 0; i < 36; i++) {
        const bodies_state body = body_of(crowd, i);
        momentum = triple_plus(momentum, body.velocity, body.mass);
        energy += body.mass * triple_dot(body.velocity, body.velocity) / 2;
    }
    expect_triple(momentum, 0, 0, 0, 0.02);
    cr_expect_lt(energy, 0.3 * 9 * (36 + 2 * 9 + 4 * 9) / 2);
}

Test(bodies_contacts, a_crate_slides_as_far_as_coulomb_says) {
    world *slide = world_from("bodies: {list: [" FLOOR
                              ", {position: [0, 0.5, 0], velocity: [3, 0, 4], shapes: [{kind: box, "
                              "half_extents: [0.5, 0.5, 0.5], friction: 0.15}]}]}");
    stepped(slide, 3 * RATE);
    const double distance = 5 * 5 / (2 * sqrt(0.15 * 0.6) * 10);
    expect_triple(body_of(slide, 1).position, 0.6 * distance, 0.5, 0.8 * distance, 0.01 * distance);
}

Test(bodies_contacts, a_crate_holds_on_a_slope_until_its_tangent_passes_the_friction) {
    static const char source[] = "bodies: {gravity: [%g, -10, 0], sleep_after: 9, list: [" FLOOR
                                 ", {position: [0, 0.5, 0], " CRATE "}]}";
    world *held = world_from(source, 5.5), *loose = world_from(source, 7.0);
    stepped(held, 2 * RATE);
    stepped(loose, 2 * RATE);
    expect_triple(body_of(held, 1).position, 0, 0.5, 0, 0.005);
    expect_triple(body_of(loose, 1).velocity, 2 * (7 - 6), 0, 0, 0.03);
}

Test(bodies_contacts, a_skidding_ball_ends_up_rolling_at_five_sevenths_of_its_speed) {
    world *lane_world = world_from(
        "bodies: {list: [" FLOOR ", {position: [0, 0.5, 0], velocity: [7, 0, 0], " BALL
        "}, {position: [0, 0.5, 3], velocity: [7, 0, 0], rotation_locks: [z], " BALL "}]}");
    stepped(lane_world, 2 * RATE);
    expect_triple(body_of(lane_world, 1).velocity, 5, 0, 0, 0.02);
    expect_triple(body_of(lane_world, 1).spin, 0, 0, -10, 0.04);
    expect_triple(body_of(lane_world, 2).position, 7 * 7 / (2 * 6.0), 0.5, 3, 0.04);
    expect_triple(body_of(lane_world, 2).axis, 0, 0, 0, 1e-4);
}

Test(bodies_contacts, speeds_are_capped_by_the_next_step_and_nothing_tunnels) {
    world *shot = world_from("bodies: {gravity: [0, 0, 0], list: [{velocity: [3000, 0, 0], " BALL
                             "}, {position: [0, 9, 0], angular_velocity: [0, 900, 0], " CRATE "},"
                             "{type: static, position: [20, 0, 0], shapes: [{kind: box, "
                             "half_extents: [0.01, 5, 5]}]}]}");
    stepped(shot, 1);
    expect_triple(body_of(shot, 0).velocity, 400, 0, 0, 1e-3);
    expect_triple(body_of(shot, 1).axis, 0, sin(M_PI / 8), 0, 1e-4);
    stepped(shot, RATE);
    expect_triple(body_of(shot, 0).position, 19.49, 0, 0, 0.01);
}

Test(bodies_contacts, a_body_in_flight_falls_slows_and_turns_about_its_centre_of_mass) {
    world *sky = world_from("bodies: {list: [{angular_velocity: [0, 0, 3.14159265], shapes: "
                            "[{kind: sphere, center: [1, 0, 0], radius: 0.1}]},"
                            "{position: [9, 0, 0], velocity: [0, 0, 1], angular_velocity: [1, 0, "
                            "0], linear_damping: 1, angular_damping: 2, " BALL "}]}");
    stepped(sky, RATE);
    expect_triple(body_of(sky, 0).position, 2, -5, 0, 0.015);
    cr_expect_float_eq(body_of(sky, 1).velocity.z, exp(-1), 1e-4);
    cr_expect_float_eq(body_of(sky, 1).spin.x, exp(-2), 1e-4);
}

Test(bodies_contacts, every_kind_comes_to_rest_on_every_other_at_the_right_height) {
    static const char prism[] =
        "hull, points: [[0.4, -0.3, 0], [-0.2, -0.3, 0.3], [-0.2, -0.3, -0.3], [-0.4, 0.3, 0], "
        "[0.2, 0.3, 0.3], [0.2, 0.3, -0.3]]";
    static const char *const kinds[] = {
        "sphere, radius: 0.3", "capsule, center1: [-0.6, 0, 0], center2: [0.6, 0, 0], radius: 0.3",
        "box, half_extents: [0.3, 0.3, 0.3]", prism};
    for (size_t i = 0; i < 16; i++) {
        world *pair = world_from("bodies: {list: [{type: static, shapes: [{kind: %s}]}, {position: "
                                 "[0, 0.7, 0], shapes: [{kind: %s}]}]}",
                                 kinds[i / 4], kinds[i % 4]);
        stepped(pair, RATE);
        cr_expect_not(body_of(pair, 1).awake, "%s on %s", kinds[i % 4], kinds[i / 4]);
        expect_triple(body_of(pair, 1).position, 0, 0.6, 0, 0.005);
    }
}

Test(bodies_contacts, crates_that_meet_edge_to_edge_stop_there) {
    world *pair =
        world_from("bodies: {list: [{type: static, rotation: [0.38268, 0, 0, 0.92388], " CRATE
                   "}, {position: [0.1, 2, 0.1], rotation: [0, 0, 0.38268, 0.92388], "
                   "rotation_locks: [x, y, z], " CRATE "}]}");
    stepped(pair, RATE);
    expect_triple(body_of(pair, 1).position, 0.1, sqrt(2), 0.1, 0.003);
}

Test(bodies_contacts, a_kinematic_floor_carries_a_sleeper_and_a_sensor_holds_nothing) {
    world *lift = world_from("bodies: {list: [{type: kinematic, velocity: [0, 1, 0], " CRATE
                             "}, {position: [0, 1.2, 0], asleep: true, " CRATE "},"
                             "{type: static, position: [5, 0, 0], shapes: [{kind: sphere, radius: "
                             "1, sensor: true}]}, {position: [5, 2, 0], " CRATE "}]}");
    stepped(lift, RATE);
    expect_triple(body_of(lift, 0).position, 0, 1, 0, 1e-4);
    expect_triple(body_of(lift, 1).position, 0, 2, 0, 0.005);
    expect_triple(body_of(lift, 3).velocity, 0, -10, 0, 1e-3);
}

Test(bodies_contacts, a_shape_with_too_many_neighbours_keeps_the_floor_and_says_so) {
    world *knot =
        world_from("bodies: {neighbours: 1, list: [{position: [0, 0.5, 0], copies: [8, 1, 1], "
                   "jitter: [0.3, 0, 0.3], rotation_locks: [x, y, z], " CRATE "}, " FLOOR "]}");
    stepped(knot, RATE);
    cr_expect_gt(*(const uint32_t *)plan_values(&knot->plan, "bodies.crowded", 0), 0);
    for (uint32_t i = 0; i < 8; i++)
        cr_expect_gt(body_of(knot, i).position.y, 0.49);
}
