/* Bodies on a crater's voxels. */
#include "tests/support/ground.h"

#include "systems/common/dice.h"
#include "tests/systems/bodies/support.h"

#define GROUND_AT(voxel) "ground: {from: crater, to: [bodies], voxel: " #voxel "}\n"

/* Its floor's top is at y = 1 m. */
static world *on_floor(const char *boxes, const char *bodies) {
    return world_from(GROUND_AT(0.25) "crater: {world: {size: [72, 24, 24]}, " SMALL_CRATER ",\n"
                                      "  boxes: [{min: [0, 0, 0], max: [72, 4, 24], block: stone}, "
                                      "%s]}\nbodies: {%s}",
                      boxes, bodies);
}

static bodies_state now_of(const world *whole, uint32_t number) {
    return body_of(part_named(whole, "bodies"), number);
}

/* Pits beside the way cut the floor under the body into several tiles. */
Test(bodies_ground, a_crate_slides_over_seams_as_far_as_friction_allows) {
    text pits = {0};
    for (int x = 2; x < 70; x += 5)
        text_add(&pits, "{min: [%d, 3, %d], max: [%d, 4, %d], block: air},", x, 10 + x % 2 * 3,
                 x + 1, 11 + x % 2 * 3);
    const char *const floors[] = {"", kept(pits.data, free)};
    for (size_t i = 0; i < COUNT_OF(floors); i++) {
        world *running =
            on_floor(floors[i], "list: [{position: [1, 1.5, 3], velocity: [12, 0, 0], " CRATE "}]");
        for (int step = 0; step < 180; step++)
            cr_assert_float_eq(now_of(stepped(running, 1), 0).position.y, 1.5, 0.005, "%zu at %d",
                               i, step);
        expect_triple(now_of(running, 0).position, 1 + 12 * 12 / (2 * 0.6 * 10), 1.5, 3, 0.1);
        cr_expect_not(now_of(running, 0).awake);
    }
}

Test(bodies_ground, a_ball_rolls_on_at_five_sevenths_of_its_speed) {
    world *running = on_floor("", "list: [{position: [1, 1.5, 3], velocity: [7, 0, 0], " BALL "}]");
    expect_triple(now_of(stepped(running, 120), 0).velocity, 5, 0, 0, 0.03);
}

Test(bodies_ground, no_speed_takes_a_body_through_a_wall_of_one_voxel) {
    world *running = on_floor(
        "{min: [50, 4, 0], max: [51, 24, 24], block: glass}",
        "max_speed: 1000, gravity: [0, 0, 0], list: [{position: [1, 2.5, 1.5], "
        "velocity: [1000, 0, 0], shapes: [{kind: sphere, radius: 0.05}]},"
        "{position: [1.3, 3, 4], velocity: [110, 0, 0], angular_velocity: [9, 20, 3], " CRATE "}]");
    cr_expect_float_eq(now_of(stepped(running, 1), 0).velocity.x, 8 * 0.25 * 60, 0.01);
    for (int step = 0; step < 20; step++)
        for (uint32_t body = 0; body < 2; body++)
            cr_assert_lt(now_of(stepped(running, 1), body).position.x, 12.5);
    cr_expect_float_eq(now_of(running, 0).position.x, 12.45, 0.01);
}

Test(bodies_ground, a_sleeper_falls_when_its_support_goes_and_no_other_wakes) {
    world *running = on_floor("{min: [8, 4, 8], max: [12, 12, 12], block: dirt}",
                              "list: [{position: [2.5, 3.5, 2.5], asleep: true, " CRATE "},"
                              "{position: [14, 1.5, 2.5], asleep: true, " CRATE "}]");
    cr_assert_eq(awake_in(part_named(stepped(running, 6), "bodies")), 0);
    blast_ground(running, (voxel){10, 9, 10}, 6, "{algorithm: mk0}");
    stepped(running, 3 + 18);
    cr_expect_float_eq(now_of(running, 0).velocity.y, -10 * 18 / 60.0, 0.01);
    cr_expect_not(now_of(running, 1).awake);
}

Test(bodies_ground, a_fill_bears_a_body_and_water_does_not) {
    world *running = on_floor("{min: [40, 4, 0], max: [60, 10, 24], block: water}",
                              "list: [{position: [2.5, 4, 2.5], " CRATE
                              "}, {position: [12, 4, 2.5], " CRATE "}]");
    fill_ground(running, (voxel_box){{4, 4, 4}, {16, 8, 16}}, "wool");
    stepped(running, 120);
    cr_expect_float_eq(now_of(running, 0).position.y, 2.5, 0.005);
    cr_expect_float_eq(now_of(running, 1).position.y, 1.5, 0.005);
    fill_ground(running, (voxel_box){{4, 4, 4}, {16, 8, 16}}, "air");
    cr_expect_float_eq(now_of(stepped(running, 90), 0).position.y, 1.5, 0.005);
}

Test(bodies_ground, a_wall_shields_until_it_is_breached) {
    world *running =
        on_floor("{min: [20, 4, 0], max: [21, 24, 24], block: glass}",
                 "list: [{position: [7, 1.5, 3], " CRATE "}, {position: [1, 1.5, 3], " CRATE "}]");
    command blast = blast_at(3, 1.5f, 3, 6, 2);
    blast.system = "bodies";
    tell(stepped(running, 3), blast, "{shielding: true}");
    cr_expect_float_eq(now_of(running, 0).velocity.x, 0, 1e-3);
    cr_expect_float_eq(now_of(running, 1).velocity.x, -2, 1e-3);
    blast_ground(running, (voxel){20, 6, 12}, 2, NULL);
    tell(stepped(running, 3), blast, "{shielding: true}");
    cr_expect_float_eq(now_of(running, 0).velocity.x, 2, 1e-3);
}

Test(bodies_ground, a_hit_on_the_ground_names_only_the_body) {
    world *running = on_floor("", "hits: {most: 4}, list: [{position: [3, 2.75, 3], " CRATE "}]");
    const event_list *hits = &part_named(stepped(running, 60), "bodies")->events;
    cr_assert_eq(hits->count, 2);
    cr_expect_eq(hits->items[0].object + hits->items[1].object, 0 + NO_OBJECT);
    cr_expect_float_eq((double)hits->items[0].value, sqrt(2 * 10 * 1.25), 0.2);
}

Test(bodies_ground, the_ground_takes_no_spare_slot_and_a_shape_too_wide_is_refused) {
    world *running = on_floor("", "spare: {bodies: 1}");
    command spawn = {COMMAND_SPAWN, .system = "bodies"};
    expect_refused_with_keys(running, spawn, "{shapes: [{kind: sphere, radius: 2.1}]}",
                             "4.2 m across, and on this ground may be 4 m");
    const uint32_t ball = tell(running, spawn, "{position: [3, 2, 3], " BALL "}");
    expect_refused_with_keys(running, spawn, "{" BALL "}", "spare.bodies");
    cr_expect_float_eq(now_of(stepped(running, 60), ball).position.y, 1.5, 0.005);
    command edit = {COMMAND_EDIT, .object = ball, .system = "bodies"};
    tell(running, edit, "{type: static, shapes: [{kind: sphere, radius: 3}]}");
    expect_refused_with_keys(running, edit, "{type: dynamic}", "6 m across");
}

/* How deep a box with a radius is in a cube at the origin, by the separating axis theorem. */
static double depth_in_cube(bodies_state body, const bodies_shape *shape, double half) {
    const triple at = body.position;
    if (shape->hull == BODIES_SPHERE)
        return (double)shape->radius -
               triple_length((triple){fmax(fabs(at.x) - half, 0), fmax(fabs(at.y) - half, 0),
                                      fmax(fabs(at.z) - half, 0)});
    triple axes[6] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 3; i++)
        axes[3 + i] = triple_rotated(body.axis, body.w, axes[i]);
    double depth = HUGE_VAL;
    for (int i = 0; i < 6 + 9; i++) {
        const triple way = i < 6 ? axes[i] : triple_cross(axes[i % 3], axes[1 + i / 3]);
        const double overlap = half * (fabs(way.x) + fabs(way.y) + fabs(way.z)) +
                               (double)shape->stretch.x * fabs(triple_dot(axes[3], way)) +
                               (double)shape->stretch.y * fabs(triple_dot(axes[4], way)) +
                               (double)shape->stretch.z * fabs(triple_dot(axes[5], way)) -
                               fabs(triple_dot(at, way));
        if (triple_length(way) > 1e-3)
            depth = fmin(depth, overlap / triple_length(way));
    }
    return depth;
}

static double deepest_in(const world *whole) {
    const world *own = part_named(whole, "bodies");
    const bodies_view view = bodies_view_of(own->scene->setup, &own->plan);
    const voxel_grid grid = blocks_of(whole);
    const double side = whole->scene->ground.voxel;
    double deepest = 0;
    for (const bodies_shape *shape = view.shapes; shape->body != BODIES_NONE; shape++) {
        bodies_state body = bodies_state_of(&view, shape->body);
        const triple at = triple_scaled(body.position, 1 / side);
        const voxel_box near = box_grown(box_of_cube((voxel){(int)at.x, (int)at.y, (int)at.z}, 1),
                                         (int)((double)shape->reach / side) + 2);
        FOR_EACH_VOXEL (cube, near) {
            body.position = triple_scaled(
                triple_plus(at, (triple){cube.x + 0.5, cube.y + 0.5, cube.z + 0.5}, -1), side);
            if (has_block(&grid, cube))
                deepest = fmax(deepest, depth_in_cube(body, shape, side / 2));
        }
    }
    return deepest;
}

/* Boxes and balls are thrown about a closed room of hills and pillars, which a blast then craters.
 */
static world *random_room(uint32_t seed) {
    text source = {0};
    dice rolls = {&source, seed, 0};
    const double side = (const double[]){0.125, 0.25, 0.5}[seed % 3];
    const int size = (int)(8 / side), top = size * 3 / 8;
    dice_write(
        &rolls,
        "seed: %u\nground: {from: crater, to: [bodies], voxel: %g}\ncrater: {" SMALL_CRATER
        ", world: {size: [%d, %d, %d], terrain: {ground: %d, relief: %d}},\n"
        "blasts: [{time: 0.8, position: [%d, %d, %d], radius: %d, algorithm: mk0}], boxes: [",
        seed, side, size, size, size, size / 4, size / 8, size / 2, top, size / 2, size / 3);
    for (int i = 0; i < 24; i++) {
        const int x = dice_roll(&rolls, 0, size), z = dice_roll(&rolls, 0, size);
        dice_write(&rolls, "{min: [%d, 0, %d], max: [%d, <%d..%d>, %d], block: log},", x, z,
                   x + 1 + i % 3, top, size / 2, z + 1 + i % 2);
    }
    for (int face = 0; face < 6; face++) {
        int low[3] = {0}, high[3] = {size, size, size};
        low[face / 2] = face % 2 * (size - 1);
        high[face / 2] = low[face / 2] + 1;
        dice_write(&rolls, "{min: [%d, %d, %d], max: [%d, %d, %d], block: glass},", low[0], low[1],
                   low[2], high[0], high[1], high[2]);
    }
    dice_write(&rolls, "]}\nbodies: {list: [");
    for (int i = 0; i < 9; i++)
        dice_write(&rolls,
                   "{position: [%d, 5.5, %d], velocity: [<-30 30>, <-40 0>, <-30 30>], "
                   "angular_velocity: [<-15 15>, <-15 15>, <-15 15>], shapes: [{%s, restitution: "
                   "<0 0.5>}]},",
                   2 + i % 3 * 2, 2 + i / 3 * 2,
                   i % 3 ? "kind: box, half_extents: [<0.1 0.5>, <0.1 0.5>, <0.1 0.5>]"
                         : "kind: sphere, radius: <0.1 0.5>");
    dice_write(&rolls, "]}");
    return world_from("%s", (char *)kept(source.data, free));
}

/* Contacts are soft, and shapes have skins of 5 mm: 2 cm is the margin of a contact. */
Test(bodies_ground, no_body_enters_solid_voxels) {
    for (uint32_t seed = 1; seed <= number_from_environment("BRISANCE_SEEDS", 6); seed++) {
        world *running = random_room(seed);
        double deepest = 0;
        for (int step = 0; step < 150; step++)
            deepest = fmax(deepest, deepest_in(stepped(running, 1)));
        cr_expect(deepest > 0 && deepest < (double)BODIES_MARGIN, "seed %u: %g m", seed, deepest);
        for (uint32_t body = 0; body < 9; body++) {
            const triple at = now_of(running, body).position;
            cr_expect(fabs(at.x - 4) < 4 && fabs(at.y - 4) < 4 && fabs(at.z - 4) < 4, "seed %u",
                      seed);
        }
    }
}
