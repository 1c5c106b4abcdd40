/* Fast bodies and heavy loads against static shapes; near misses and seams. */
#include "tests/systems/bodies/support.h"

#include <stdlib.h>

enum { RATE = 60, ROOMS = 200, ROOM_SUBSTEPS = 24 };
#define DEEPEST 0.02 /* m: the manual's bound on how far a body is ever in a static shape */

/* How far the body's shapes reach along a direction. */
static double extent_along(const bodies_view *view, int body, triple way) {
    const bodies_state state = bodies_state_of(view, body);
    const triple local = triple_rotated(state.axis, -state.w, way);
    double most = -HUGE_VAL;
    for (int index = view->traits[body].first_shape; index != BODIES_NONE;
         index = view->shapes[index].next) {
        const bodies_shape *shape = &view->shapes[index];
        for (int point = 0; point < view->hulls[shape->hull].point_count; point++) {
            const triple corner = triple_product(
                triple_of(HULL_POINT(view->hulls, shape->hull, point)), triple_of(shape->stretch));
            most = fmax(most, triple_dot(local, triple_plus(corner, triple_of(shape->middle), 1)) +
                                  (double)shape->radius);
        }
    }
    return most + triple_dot(way, state.position);
}

/* The furthest that any dynamic body is beyond a cube about 0, which is turned as body 0 is. */
static double beyond_room(const world *room, double half) {
    const bodies_view view = bodies_view_of(room->scene->setup, &room->plan);
    const bodies_state walls = bodies_state_of(&view, 0);
    double worst = -HUGE_VAL;
    for (int side = 0; side < 6; side++) {
        const triple axis = {side / 2 == 0, side / 2 == 1, side / 2 == 2};
        const triple way =
            triple_rotated(walls.axis, walls.w, triple_scaled(axis, side % 2 ? 1 : -1));
        for (int body = 0; body < view.count; body++)
            if (view.traits[body].role == BODIES_DYNAMIC)
                worst = fmax(worst, extent_along(&view, body, way) - half);
    }
    return worst;
}

static double drawn(uint32_t seed, uint32_t use, double low, double high) {
    return low + (high - low) * setup_random(seed, use, 0);
}

static void write_room(text *source, uint32_t seed, double half) {
    static const char *const kinds[] = {
        "sphere, radius: 0.12",
        "box, half_extents: [0.14, 0.11, 0.08]",
        "box, half_extents: [0.2, 0.02, 0.06]",
        "capsule, center1: [-0.15, 0, 0], center2: [0.15, 0, 0], radius: 0.04",
        "hull, points: [[0.2, 0, 0], [-0.1, 0.15, 0], [-0.1, -0.1, 0.12], [-0.1, -0.1, -0.12], "
        "[0.05, 0.1, 0.1]]",
        "sphere, radius: 0.02",
        "box, center: [0.08, 0, 0], half_extents: [0.08, 0.04, 0.04]}, {kind: sphere, center: "
        "[-0.1, 0, 0], radius: 0.08"};
    const double thick = seed % 2 ? 0.05 : drawn(seed, 0, 0.05, 0.25), out = half + 2 * thick,
                 middle = half + thick;
    text_add(source,
             "{seed: %u, bodies: {spare: {bodies: 0, shapes: 0, hulls: 0}, list: [{type: static, "
             "tumble: [%d, %d, 0], shapes: [",
             seed, seed % 3 ? 0 : 180, seed % 3 ? 0 : 180);
    for (int side = 0; side < 6; side++) {
        const double at = side % 2 ? middle : -middle;
        const int axis = side / 2;
        text_add(source, "{kind: box, center: [%f, %f, %f], half_extents: [%f, %f, %f]},",
                 axis == 0 ? at : 0, axis == 1 ? at : 0, axis == 2 ? at : 0,
                 axis == 0 ? thick : out, axis == 1 ? thick : out, axis == 2 ? thick : out);
    }
    text_add(source, "]}");
    const uint32_t count = 16 + (uint32_t)drawn(seed, 1, 0, 85);
    for (uint32_t i = 0; i < count; i++)
        text_add(source,
                 ", {position: [%f, %f, %f], tumble: [180, 180, 180], shapes: [{density: %f, "
                 "restitution: %f, kind: %s}]}",
                 0.45 * (int)(i % 5) - 0.9, 0.45 * (int)(i / 25) - 0.7,
                 0.45 * (int)(i / 5 % 5) - 0.9, pow(10, drawn(seed, 10 + i, 1.5, 3.9)),
                 i % 4 ? 0 : drawn(seed, 200 + i, 0, 1), kinds[(i + seed) % COUNT_OF(kinds)]);
    text_add(source, "]}}");
}

Test(bodies_continuous, no_blast_puts_a_body_through_or_into_the_walls_of_a_closed_room) {
    double worst = 0;
    int capped = 0;
    for (uint32_t seed = 0; seed < ROOMS; seed++) {
        const double half = drawn(seed, 2, 1.8, 4);
        text source = {0};
        write_room(&source, seed, half);
        failure why;
        scene *loaded = scene_parse(source.data, strlen(source.data), "room.yaml", NULL, &why);
        cr_assert_not_null(loaded, "%s", why.message);
        world *room = world_create(loaded, (world_options){.ref.threads = 1}, &why);
        cr_assert_not_null(room, "%s", why.message);
        for (uint32_t substep = 0; substep < ROOM_SUBSTEPS; substep++) {
            if (substep % (ROOM_SUBSTEPS / 2) == 0) {
                const uint32_t use = 400 + 4 * substep;
                tell(room,
                     blast_at((float)drawn(seed, use, -1, 1), (float)drawn(seed, use + 1, -1, 1),
                              (float)drawn(seed, use + 2, -1, 1), 20,
                              (float)pow(10, drawn(seed, use + 3, 2.5, 5.7))),
                     NULL);
                capped += triple_length(body_of(room, 1).velocity) > 400;
            }
            const double depth = beyond_room(stepped(room, 1), half);
            cr_assert_lt(depth, DEEPEST, "room %u, substep %u: %g m", seed, substep, depth);
            worst = fmax(worst, depth);
        }
        world_destroy(room);
        scene_destroy(loaded);
        free(source.data);
    }
    cr_expect_gt(capped, ROOMS / 4);
    cr_log_info("deepest in a wall: %.4f m; %d blasts reached the cap", worst, capped);
}

Test(bodies_continuous, a_blast_from_above_leaves_every_crate_on_a_thin_floor) {
    world *yard =
        world_from("bodies: {list: [{type: static, position: [0, -0.125, 0], shapes: [{kind: box, "
                   "half_extents: [1000, 0.125, 1000]}]}, {position: [-0.6, 0.1, -0.6], copies: "
                   "[4, 3, 4], spacing: [0.4, 0.2, 0.4], shapes: [{kind: box, half_extents: [0.1, "
                   "0.1, 0.1], density: 500}]}], blasts: [{time: 0.5, position: [0.05, 1.2, 0.03], "
                   "radius: 3, impulse_per_area: 5000}]}");
    for (int substep = 0; substep < RATE; substep++) {
        stepped(yard, 1);
        for (uint32_t crate = 1; crate <= 48; crate++)
            cr_assert_gt(body_of(yard, crate).position.y, 0.1 - DEEPEST);
    }
}

Test(bodies_continuous, a_ball_stops_at_a_wall_among_bystanders_as_it_does_alone) {
    world *hall = world_from(
        "bodies: {gravity: [0, 0, 0], list: [{type: static, position: [4.25, 0, 0], shapes: "
        "[{kind: box, half_extents: [0.25, 50, 50]}]}, {position: [3.8, 0, 0], velocity: [70, 0, "
        "0], shapes: [{kind: sphere, radius: 0.05}]}, {position: [3.5, 0.4, -0.4], copies: [1, 2, "
        "4], spacing: [0, -0.8, 0.25], shapes: [{kind: sphere, radius: 0.1}]}]}");
    stepped(hall, RATE / 3);
    expect_triple(body_of(hall, 1).position, 3.95, 0, 0, 0.005);
    expect_triple(body_of(hall, 1).velocity, 0, 0, 0, 0.01);
}

Test(bodies_continuous, a_near_miss_is_a_miss_at_any_speed_and_a_near_hit_is_a_hit) {
    static const char *const kinds[] = {
        "sphere, radius: 0.1", "box, half_extents: [0.1, 0.1, 0.1]",
        "capsule, center1: [0, 0, -0.2], center2: [0, 0, 0.2], radius: 0.1"};
    static const double speeds[] = {0.5, 4, 30, 400}, clearances[] = {0.1, 0.003, -0.05};
    for (size_t i = 0; i < 72; i++) {
        const double speed = speeds[i % 4], clearance = clearances[i / 4 % 3];
        world *pass =
            world_from("bodies: {gravity: [0, 0, 0], list: [{type: %s, position: [0.93, 0, 0], "
                       "mass: 1000, " CRATE
                       "}, {position: [0, %g, 0], velocity: [%g, 0, 0], shapes: [{kind: %s}]}]}",
                       i < 36 ? "static" : "dynamic", 0.6 + clearance, speed, kinds[i / 12 % 3]);
        stepped(pass, 1 + (uint32_t)(2 * RATE / speed));
        const double lost =
            triple_length(triple_plus(body_of(pass, 1).velocity, (triple){speed, 0, 0}, -1)) /
            speed;
        cr_expect(clearance > 0 ? lost < 1e-5 : lost > 0.1, "case %zu lost %g of its velocity", i,
                  lost);
    }
}

Test(bodies_continuous, a_body_crosses_the_seams_of_a_floor_as_it_does_one_slab) {
    static const char *const kinds[] = {
        "box, half_extents: [0.5, 0.5, 0.5]", "sphere, radius: 0.5",
        "capsule, center1: [-0.3, 0, 0], center2: [0.3, 0, 0], radius: 0.5",
        ("hull, points: [[0.3, -0.5, 0.3], [-0.3, -0.5, 0.3], [0.3, -0.5, -0.3], [-0.3, -0.5, "
         "-0.3], [0.6, 0, 0], [-0.6, 0, 0], [0, 0, 0.6], [0, 0, -0.6]]")};
    static const double speeds[] = {0.2, 5, 40};
    for (uint32_t i = 0; i < 24; i++) {
        const double speed = speeds[i % 3], seconds = fmin(3, 20 / speed);
        world *rink = world_from(
            "{seed: %u, bodies: {list: [{position: [-0.2, 0.5, 0], velocity: [%g, 0, %g], tumble: "
            "[0, %d, 0], shapes: [{kind: %s, friction: 0}]}, {type: static, position: [-2, -0.5, "
            "-2], copies: [26, 1, 9], spacing: [1, 0, 1], " CRATE "}]}}",
            i, speed, i < 12 ? 0 : speed / 5, i < 12 ? 0 : 180, kinds[i / 3 % 4]);
        run_for(rink, seconds);
        const triple end = body_of(rink, 0).position,
                     wanted = {speed * seconds - 0.2, 0.5, i < 12 ? 0 : speed * seconds / 5};
        cr_expect_lt(triple_length(triple_plus(end, wanted, -1)), 0.01, "case %u: (%g, %g, %g)", i,
                     end.x, end.y, end.z);
    }
}

enum { LANDERS = 60 };

/* Each body has a lane of the floor to itself. */
static const world *landed_on(const char *floor) {
    static const char *const kinds[] = {
        "box, half_extents: [0.3, 0.3, 0.3]", "sphere, radius: 0.3",
        "capsule, center1: [-0.2, 0, 0], center2: [0.2, 0, 0], radius: 0.3"};
    text list = {0};
    for (uint32_t i = 0; i < LANDERS; i++)
        text_add(
            &list,
            "{position: [%f, %f, %f], velocity: [%f, %f, 0], shapes: [{friction: 0, kind: %s}]}, ",
            drawn(i, 0, 0, 1), drawn(i, 1, 0.3, 0.5), 2 * i + drawn(i, 2, 0, 1), drawn(i, 3, 2, 50),
            -drawn(i, 4, 1, 10), kinds[i % COUNT_OF(kinds)]);
    world *strip = world_from("bodies: {list: [%s%s]}", list.data, floor);
    free(list.data);
    return stepped(strip, RATE / 3);
}

Test(bodies_continuous, a_body_that_lands_at_speed_on_tiles_goes_on_as_it_does_on_one_slab) {
    const world *tiles = landed_on(
        "{type: static, position: [-1, -0.5, -1], copies: [22, 1, 123], spacing: [1, 0, 1], " CRATE
        "}");
    const world *slab = landed_on("{type: static, position: [0, -0.5, 0], shapes: [{kind: box, "
                                  "half_extents: [30, 0.5, 130]}]}");
    for (uint32_t body = 0; body < LANDERS; body++) {
        const triple wanted = body_of(slab, body).position;
        expect_triple(body_of(tiles, body).position, wanted.x, wanted.y, wanted.z, 0.02);
    }
}

Test(bodies_continuous, a_shot_that_lands_on_a_table_does_not_feel_what_is_under_it) {
    world *room =
        world_from("bodies: {gravity: [0, 0, 0], list: [{position: [0, 0.3, 0], velocity: [90, "
                   "-60, 0], shapes: [{kind: sphere, radius: 0.1, friction: 0}]}, "
                   "{type: static, position: [0, -0.02, 0], shapes: [{kind: box, half_extents: [9, "
                   "0.02, 9]}]}, "
                   "{type: static, position: [1.2, -1.04, 0], shapes: [{kind: box, half_extents: "
                   "[0.1, 1, 0.1]}]}]}");
    expect_triple(body_of(stepped(room, 2), 0).velocity, 90, 0, 0, 0.05);
}

Test(bodies_continuous, a_shot_that_a_wall_stops_leaves_the_crate_behind_the_wall_alone) {
    for (int speed = 40; speed <= 400; speed += 45) {
        world *rooms =
            world_from("bodies: {gravity: [0, 0, 0], list: [{velocity: [%d, 0, 0], " CRATE
                       "}, {position: [2.8, 0.1, 0], " CRATE "}, "
                       "{type: static, position: [2.2, 0, 0], shapes: [{kind: box, half_extents: "
                       "[0.05, 5, 5]}]}]}",
                       speed);
        expect_triple(body_of(stepped(rooms, 6), 0).position, 1.65, 0, 0, 0.01);
        expect_triple(body_of(rooms, 1).position, 2.8, 0.1, 0, 1e-6);
    }
}

#define LOAD \
    "{position: [0, %g, 0], shapes: [{kind: box, half_extents: [0.5, 0.5, 0.5], density: %d}]}"

Test(bodies_continuous, a_heavy_box_dropped_on_a_light_one_rests_on_top) {
    world *pile = world_from(
        "bodies: {list: [" FLOOR ", {position: [0, 0.5, 0], " CRATE "}, " LOAD "]}", 3.5, 100);
    run_for(pile, 5);
    cr_expect_float_eq(body_of(pile, 2).position.y, 1.5, 0.04);
}

Test(bodies_continuous, no_load_presses_a_crate_into_the_floor) {
    world *press = world_from(
        "bodies: {list: [" FLOOR ", {position: [0, 0.5, 0], " CRATE "}, " LOAD "]}", 1.5, 7800);
    for (int substep = 0; substep < 5 * RATE; substep++) {
        const bodies_view view = bodies_view_of(press->scene->setup, &stepped(press, 1)->plan);
        cr_assert_lt(extent_along(&view, 1, (triple){0, -1, 0}), DEEPEST);
    }
}

Test(bodies_continuous, a_wall_that_is_spawned_or_moved_stops_a_body_that_is_struck_into_it) {
    world *range = world_from("bodies: {gravity: [0, 0, 0], list: [{" BALL
                              "}, {position: [-3, 0, 0], velocity: [0, 0, 0], " BALL "}]}");
    const uint32_t wall = tell(
        stepped(range, 2), (command){.kind = COMMAND_SPAWN},
        "{type: static, position: [0, 50, 0], shapes: [{kind: box, half_extents: [0.02, 5, 5]}]}");
    tell(stepped(range, 2), edit_of(wall), "{position: [1.5, 0, 0]}");
    tell(range, edit_of(1), "{velocity: [400, 0, 0]}");
    expect_triple(body_of(stepped(range, 1), 0).position, 0.98, 0, 0, 0.01);
}
