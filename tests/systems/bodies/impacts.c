/* Restitution and hit events. */
#include "tests/systems/bodies/support.h"

enum { RATE = 60 };

Test(bodies_impacts, two_bodies_part_at_the_restitution_times_their_closing_speed) {
    static const char *const kinds[] = {"sphere, radius: 0.5",
                                        "box, half_extents: [0.5, 0.5, 0.5]"};
    static const double restitutions[] = {0, 0.3, 1}, speeds[] = {0.8, 5, 200};
    for (size_t i = 0; i < 18; i++) {
        const double speed = speeds[i % 3], given = restitutions[i / 3 % 3],
                     acting = speed > 1 ? given : 0;
        world *pair = world_from(
            "bodies: {gravity: [0, 0, 0], list: [{mass: 3, velocity: [%g, 0, 0], shapes: [{kind: "
            "%s, restitution: %g}]}, {mass: 1, position: [1.37, 0, 0], shapes: [{kind: %s}]}]}",
            speed, kinds[i / 9], given, kinds[i / 9]);
        stepped(pair, RATE);
        const double first = body_of(pair, 0).velocity.x / speed,
                     second = body_of(pair, 1).velocity.x / speed;
        cr_expect_float_eq(3 * first + second, 3, 1e-4, "case %zu", i);
        cr_expect_float_eq(second - first, acting, 0.03, "case %zu: %g", i, second - first);
    }
}

Test(bodies_impacts, a_dropped_ball_rises_to_the_square_of_its_restitution_and_at_last_sleeps) {
    world *drop = world_from(
        "bodies: {list: [" FLOOR
        ", {position: [0, 5.5, 0], shapes: [{kind: sphere, radius: 0.5, restitution: 0.7}]}]}");
    double highest = 0;
    stepped(drop, RATE + 5);
    for (int substep = 0; substep < RATE; substep++)
        highest = fmax(highest, body_of(stepped(drop, 1), 1).position.y - 0.5);
    cr_expect_float_eq(highest, 0.7 * 0.7 * 5, 0.1, "%g", highest);
    cr_expect_eq(awake_in(stepped(drop, 7 * RATE)), 0);
}

Test(bodies_impacts, a_hit_names_both_bodies_with_the_place_and_the_speed) {
    static const char source[] = "bodies: {hits: {most: 4, speed: %d}, list: [" FLOOR
                                 ", {position: [2, 5.5, 3], " CRATE "}]}";
    const world *drop = stepped(world_from(source, 1), 3 * RATE);
    cr_assert_eq(drop->events.count, 2);
    for (int body = 0; body < 2; body++) {
        const event hit = drop->events.items[body];
        cr_expect(hit.kind == BODIES_HIT_EVENT && hit.object == body);
        cr_expect(hit.time == RATE || hit.time == RATE + 1);
        cr_expect_float_eq(hit.value, sqrt(2 * 10 * 5), 0.2);
        expect_triple(triple_of((vec3){hit.x, hit.y, hit.z}), 2, 0, 3, 0.02);
    }
    cr_expect_eq(stepped(world_from(source, 11), 3 * RATE)->events.count, 0);
}

Test(bodies_impacts, hits_past_the_room_of_a_substep_are_counted_and_no_batch_loses_any) {
    const world *rain = stepped(
        world_from("bodies: {hits: {most: 3}, list: [" FLOOR
                   ", {position: [0, 2, 0], copies: [5, 1, 20], spacing: [2, 0, 2], " BALL
                   "}, {position: [-9, 2.5, 0], copies: [1, 1, 2], spacing: [0, 0, 2], " BALL
                   "}]}"),
        2 * RATE);
    double hits = 0, dropped = 0;
    for (const event *next = rain->events.items; next < rain->events.items + rain->events.count;
         next++) {
        hits += next->kind == BODIES_HIT_EVENT ? 0.5 : 0;
        dropped += next->kind == BODIES_HITS_DROPPED_EVENT ? (double)next->value : 0;
    }
    cr_expect(hits == 3 + 2 && dropped == 100 - 3, "%g and %g", hits, dropped);
}
