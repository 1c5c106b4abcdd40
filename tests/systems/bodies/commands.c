/* Spawning, editing and removing bodies; hulls; scenes that are refused; pictures. */
#include "tests/systems/bodies/support.h"

#include "render/frame.h"

#include <stdlib.h>

#define TETRAHEDRON "{kind: hull, points: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], density: 6}"
static const command spawn = {.kind = COMMAND_SPAWN};

Test(bodies_commands, a_removed_body_gives_its_room_back_but_not_its_number) {
    world *room =
        world_from("bodies: {spare: {bodies: 2, shapes: 2, hulls: 1}, list: [" FLOOR "]}");
    const uint32_t first = tell(
        room, spawn,
        "{position: [0, 5, 0], velocity: [1, 2, 3], force: [9, 9, 9], shapes: [" TETRAHEDRON "]}");
    cr_expect_eq(first, 1);
    expect_refused_with_keys(room, spawn, "{shapes: [" TETRAHEDRON "]}", "spare.hulls");
    expect_refused_with_keys(room, spawn,
                             "{shapes: [{kind: sphere, radius: 1}, {kind: sphere, radius: 1}]}",
                             "spare.shapes");
    tell(room, spawn, "{position: [9, 5, 0], " BALL "}");
    expect_refused_with_keys(room, spawn, "{}", "spare.bodies");
    tell(room, removal(first), NULL);
    const uint32_t second = tell(room, spawn, "{position: [0, 3, 0], shapes: [" TETRAHEDRON "]}");
    cr_expect_neq(second, first);
    expect_refused_with_keys(room, edit_of(first), "{mass: 1}", "no body 1");
    expect_refused_with_keys(room, removal(first), NULL, "no body 1");
    stepped(room, 6);
    cr_expect_float_eq(body_of(room, second).mass, 1, 1e-6);
    expect_triple(body_of(room, second).velocity, 0, -1, 0, 1e-5);
}

Test(bodies_commands, a_bad_edit_changes_nothing) {
    world *one = world_from("bodies: {list: [" FLOOR ", {" CRATE "}]}");
    expect_refused_with_keys(one, edit_of(1), "{position: [1, 2, 3], mass: 1e-9}", "mass is 1e-09");
    expect_refused_with_keys(one, edit_of(1), "{copies: [1, 1, 1]}", "unknown key");
    expect_refused_with_keys(one, edit_of(0), "{velocity: [1, 0, 0]}", "static");
    expect_refused_with_keys(one, edit_of(7), "{}", "no body 7");
    expect_refused_with_keys(one, (command){.kind = COMMAND_HEAT}, NULL, "takes no heat");
}

Test(bodies_commands, sleepers_fall_when_what_they_lie_on_is_taken_away) {
    static const char *const edits[] = {"{enabled: false}", "{position: [500, 0, 0]}",
                                        "{shapes: []}", NULL};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        world *stack = world_from(
            "bodies: {list: [" FLOOR
            ", {position: [9, 0.5, 0], copies: [1, 2, 1], spacing: [0, 1, 0], " CRATE "}]}");
        run_for(stack, 1);
        cr_assert_eq(awake_in(stack), 0);
        tell(stack, (command){.kind = edits[i] ? COMMAND_EDIT : COMMAND_REMOVE}, edits[i]);
        stepped(stack, 6);
        expect_triple(body_of(stack, 2).velocity, 0, -1, 0, 0.01);
    }
}

Test(bodies_commands, a_resting_body_that_is_made_light_stays_put) {
    world *one =
        world_from("bodies: {list: [" FLOOR ", {position: [0, 0.5, 0], mass: 1e6, " CRATE "}]}");
    stepped(one, 20);
    tell(one, edit_of(1), "{mass: 0.001}");
    stepped(one, 1);
    expect_triple(body_of(one, 1).velocity, 0, 0, 0, 1e-3);
}

Test(bodies_commands, a_scripted_edit_never_reaches_a_later_body) {
    world *one = world_from("bodies: {gravity: [0, 0, 0], list: [{" BALL
                            "}], edits: [{time: 0.1, body: 0, position: [7, 0, 0]}]}");
    tell(one, (command){.kind = COMMAND_REMOVE}, NULL);
    const uint32_t later = tell(one, spawn, "{" BALL "}");
    run_for(one, 0.2);
    expect_triple(body_of(one, later).position, 0, 0, 0, 0);
}

static double largest_tetrahedron(const triple *points, int count) {
    double largest = 0;
    for (int i = 0; i < count * count * count; i++) {
        const triple a = triple_plus(points[i % count], points[0], -1),
                     b = triple_plus(points[i / count % count], points[0], -1),
                     c = triple_plus(points[i / count / count], points[0], -1);
        largest = fmax(largest, triple_dot(a, triple_cross(b, c)) / 6);
    }
    return largest;
}

/* Points of a coarse lattice are often repeated, in line, in one plane or inside. */
Test(bodies_hulls, any_points_give_a_closed_hull_that_holds_them_all) {
    int made = 0;
    for (uint32_t seed = 0; seed < 300; seed++) {
        const int count =
            4 + (int)seed % (seed % 10 ? 13 : BODIES_MAX_POINTS - 3) + (seed % 20 == 2 ? 100 : 0);
        double values[3 * BODIES_MAX_GIVEN_POINTS];
        triple points[BODIES_MAX_GIVEN_POINTS], middle, closure = {0};
        for (uint32_t i = 0; i < COUNT_OF(values); i++)
            values[i] = seed % 2 ? setup_random(seed, i, 0) : floor(3 * setup_random(seed, i, 0));
        for (int i = 0; i < count; i++)
            points[i] = triple_at(values + 3 * i);
        bodies_hull hull[BODIES_HULL_PAGES];
        if (bodies_wrap(points, count, hull, &middle)) {
            cr_expect_lt(largest_tetrahedron(points, count), 0.01, "seed %u", seed);
            continue;
        }
        made++;
        double highest = 0;
        for (int index = 0; index < hull->face_count; index++) {
            const bodies_face *face = &HULL_FACE(hull, 0, index);
            const int point = HULL_CORNER(hull, 0, face->first);
            closure = triple_plus(closure, triple_of(face->normal), (double)face->area);
            const triple corner = triple_plus(triple_of(HULL_POINT(hull, 0, point)), middle, 1);
            for (int i = 0; i < count; i++)
                highest = fmax(highest, triple_dot(triple_of(face->normal),
                                                   triple_plus(points[i], corner, -1)));
        }
        cr_expect(highest < 1e-5 && triple_length(closure) < 1e-5, "seed %u", seed);
    }
    cr_expect_gt(made, 280);
}

/* Points spread over a sphere of radius 0.5, by the golden angle; then each again, and halved. */
static const char *globe(int corners) {
    text points = {0};
    for (int i = 0; i < 3 * corners; i++) {
        const double y = 1 - (2 * (i % corners) + 1.0) / corners, turn = 2.399963 * (i % corners);
        const double size = i < 2 * corners ? 0.5 : 0.25, across = size * sqrt(1 - y * y);
        text_add(&points, "[%f, %f, %f], ", across * cos(turn), size * y, across * sin(turn));
    }
    return formatted("shapes: [{kind: hull, density: 1, points: [%s]}]",
                     (char *)kept(points.data, free));
}

Test(bodies_hulls, hulls_of_64_corners_drop_repeated_and_inner_points_and_collide) {
    world *pair = world_from("bodies: {gravity: [0, 0, 0], list: [{velocity: [4, 0, 0], "
                             "rotation_locks: [x, y, z], %s}]}",
                             globe(64));
    const char *keys = formatted("{position: [2, 0, 0], rotation_locks: [x, y, z], %s}", globe(64));
    tell(pair, spawn, keys);
    expect_refused_with_keys(pair, spawn, keys, "spare.hulls");
    const bodies_view view = bodies_view_of(pair->scene->setup, &pair->plan);
    cr_expect_eq(view.hulls[view.shapes[1].hull].point_count, 64);
    const double share = body_of(pair, 1).mass / (M_PI / 6);
    cr_expect(share > 0.88 && share < 1, "%g of the sphere", share);
    expect_triple(body_of(stepped(pair, 40), 1).velocity, 2, 0, 0, 0.1);
    expect_text(scene_refusal(formatted("bodies: {list: [{%s}]}", globe(65))),
                "more than 64 corners");
}

Test(bodies_hulls, a_barrel_of_24_points_stands) {
    text points = {0};
    for (int i = 0; i < 24; i++)
        text_add(&points, "[%f, %g, %f], ", 0.3 * cos(i % 12 * M_PI / 6), i < 12 ? 0.45 : -0.45,
                 0.3 * sin(i % 12 * M_PI / 6));
    world *cellar = world_from("bodies: {list: [" FLOOR
                               ", {position: [0, 1, 0], shapes: [{kind: hull, points: [%s]}]}]}",
                               (char *)kept(points.data, free));
    run_for(cellar, 1.5);
    expect_triple(body_of(cellar, 1).position, 0, 0.45, 0, 0.002);
    cr_expect_float_eq(body_of(cellar, 1).mass, 1000 * 3 * 0.3 * 0.3 * 0.9, 0.01);
}

Test(bodies_scenes, a_bad_scene_is_refused_with_its_place_and_cause) {
    static const char *const cases[][2] = {
        {"list: [{shapes: [{radius: 1}]}]", "\"kind\" is needed"},
        {"list: [{shapes: [{kind: sphere, radius: 0.001}]}]", "from 0.01 to 1000 m"},
        {"list: [{shapes: [{kind: box, radius: 1}]}]", "unknown key \"radius\""},
        {"list: [{shapes: [{kind: hull, points: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]}]}]",
         "no volume"},
        {"list: [{shapes: [{kind: hull, points: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, "
         "0.001]]}]}]",
         "too thin"},
        {"list: [{shapes: [{kind: hull, points: []}]}]", "4 to 256 points"},
        {"list: [{shapes: [{kind: sphere, radius: 0.01, density: 0.01}]}]", "the body's mass"},
        {"list: [{rotation: [0, 0, 0, 0]}]", "quaternion"},
        {"list: [{rotation: [0, 1, 0]}]", "quaternion"},
        {"list: [{rotation_locks: [w]}]", "rotation lock is w"},
        {"list: [{asleep: true, velocity: [1, 0, 0]}]", "asleep has no velocity"},
        {"list: [{copies: [99999, 99999, 99999]}]", "over the limit"},
        {"list: [{copies: [99999, 1, 1], spacing: [99, 0, 0]}]", "beyond"},
        {"list: [{copies: [99999, 1, 1]}, {copies: [99999, 1, 1]}]", "the limits are"},
        {"edits: [{body: 0}]", "no body 0"},
        {"blasts: [{position: [0, 0, 0], radius: -1, impulse_per_area: 1}]", "radius is -1"},
        {"list: [{type: static, copies: [1025, 1, 1], " BALL
         "}], blasts: [{position: [0, 0, 0], radius: 1, impulse_per_area: 1, shielding: true}]",
         "up to 1024 static shapes"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *refusal = scene_refusal(formatted("bodies: {%s}", cases[i][0]));
        expect_text(refusal, "bad.yaml:1:");
        expect_text(refusal, cases[i][1]);
    }
}

static const uint8_t *middle_pixel(const world *source) {
    const image picture = picture_of(source);
    return image_pixel(&picture, picture.width / 2, picture.height / 2);
}

Test(bodies_scenes, a_body_is_drawn_orange_while_awake_and_grey_once_asleep) {
    world *one = world_from("bodies: {picture: {pixels: 48}, list: [" FLOOR
                            ", {position: [0, 2, 0], shapes: [{kind: sphere, radius: 2}]}]}");
    const uint8_t *awake = middle_pixel(one);
    cr_expect(awake[0] > 1.5 * awake[1] && awake[1] > awake[2]);
    run_for(one, 1);
    const uint8_t *asleep = middle_pixel(one);
    cr_expect(asleep[0] > 50 && asleep[0] == asleep[1] && asleep[1] == asleep[2]);
}
