/* A click on a picture reaches what is drawn there, in every system. */
#include "tests/support/support.h"

#include "render/frame.h"
#include "systems/bodies/bodies.h"

#include <math.h>

#define LAB "lab: {cells: [40, 15], picture: {pixels: 80}, objects: [], spare: 1}\n"

static command clicked(world *target, command_kind kind, double x, double y) {
    failure why;
    command click = {.kind = kind};
    cr_assert(frame_aim(target, (picture_point){x, y}, &click, &why), "%s", why.message);
    cr_assert(world_command(target, &click, &why), "%s", why.message);
    return click;
}

static void expect_at(command click, double x, double y, double z, double margin) {
    cr_expect(fabs((double)click.position[0] - x) <= margin &&
                  fabs((double)click.position[1] - y) <= margin &&
                  fabs((double)click.position[2] - z) <= margin,
              "(%g, %g, %g)", (double)click.position[0], (double)click.position[1],
              (double)click.position[2]);
}

static size_t events_after(world *target, uint32_t substeps) {
    failure why;
    cr_assert(world_advance(target, substeps, LANE_STATE, &why), "%s", why.message);
    return target->events.count;
}

Test(clicks, either_button_lights_the_fuel_under_it_and_no_other) {
    const command_kind kinds[] = {COMMAND_BLAST, COMMAND_HEAT};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        world *flat = world_from("fireball: {cells: [32, 16], cell: 0.25, fuel: [{center: [6, 1], "
                                 "radius: 0.7, particles: 300}]}");
        clicked(flat, kinds[i], 0.25, 0.25);
        cr_expect_eq(events_after(flat, 2), 0);
        expect_at(clicked(flat, kinds[i], 0.75, 0.25), 6, 1, 0, 0.01);
        cr_expect_eq(events_after(flat, 2), 1);
    }
    world *deep = world_from("fireball: {cells: [12, 16, 12], cell: 0.25, fuel: [{center: [1.5, 1, "
                             "1.5], radius: 0.7, particles: 300}]}");
    expect_at(clicked(deep, COMMAND_HEAT, 0.5, 0.5), 1.5, 2, 1.5, 0.01);
    cr_expect_lt(clicked(deep, COMMAND_BLAST, 0.5, 0.3).position[1], 1.2f);
}

Test(clicks, a_crater_is_dug_in_the_ground_seen_from_above_or_in_its_section) {
    world *ground = world_from("crater: {world: {size: [40, 20, 30]}, boxes: [{min: [0, 0, 0], "
                               "max: [40, 12, 30], block: dirt}]}");
    expect_at(clicked(ground, COMMAND_BLAST, 10.5 / 40, 1 - 6.5 / 50), 10, 11, 6, 0);
    events_after(ground, 20);
    cr_expect_lt(clicked(ground, COMMAND_BLAST, 10.5 / 40, 1 - 6.5 / 50).position[1], 10);
    expect_at(clicked(ground, COMMAND_BLAST, 30.5 / 40, 4.5 / 50), 30, 4, 6, 0);
}

Test(clicks, a_blast_among_blocks_starts_in_the_cell_clicked_counted_from_the_top) {
    world *map = world_from("blocks:\n  legend: {w: {hardness: 2, health: 800}}\n  map: |\n    "
                            "....\n    ....\n    wwww\n");
    expect_at(clicked(map, COMMAND_BLAST, 0.7, 0.9), 2, 0, 0, 0);
    cr_expect_geq(events_after(map, 20), 1);
    cr_expect_eq(((const uint32_t *)plan_values(&map->plan, "blocks.health", 0))[2 * 4 + 2], 0);
}

Test(clicks, a_body_is_thrown_from_the_eye_as_fast_whatever_it_weighs) {
    double speeds[2];
    for (int i = 0; i < 2; i++) {
        world *yard = world_from("bodies: {gravity: [0, 0, 0], picture: {pixels: 32, yaw: 0, "
                                 "pitch: 0}, list: [{position: [0, 1, 0], "
                                 "shapes: [{kind: box, half_extents: [1, 1, 1], density: %d}]}]}",
                                 i ? 1000 : 1);
        const command click = clicked(yard, COMMAND_BLAST, 0.5, 0.55);
        expect_at(click, 0, 1, 1, 1);
        cr_expect(click.position[2] > 1 && click.position[2] < 1.1f); /* just before its face */
        events_after(yard, 1);
        const bodies_view view = bodies_view_of(yard->scene->setup, &yard->plan);
        speeds[i] = -bodies_state_of(&view, 0).velocity.z;
        failure why;
        cr_expect_not(frame_aim(yard, (picture_point){0.02, 0.98}, &(command){0}, &why));
    }
    cr_expect(speeds[0] > 2 && speeds[0] < 12, "%g m/s", speeds[0]);
    cr_expect_float_eq(speeds[1], speeds[0], 1e-3);
}

/* Two panels of 400 x 320 pixels, each with a picture twice as wide as it is high. */
Test(clicks, a_panel_passes_a_click_to_its_own_system) {
    world *both = world_from(LAB "fireball: {cells: [32, 16], cell: 0.25, fuel: [], spare: 1, "
                                 "spare_particles: 100, picture: {pixels: 64}}");
    const command left = clicked(both, COMMAND_BLAST, 0.25, 0.5),
                  right = clicked(both, COMMAND_BLAST, 0.875, 0.5);
    cr_expect_str_eq(left.system, "lab");
    expect_at(left, 20.0 / 30, 5.0 / 30, 0, 0.01);
    cr_expect_str_eq(right.system, "fireball");
    expect_at(right, 6, 2, 0, 0.05);
    failure why;
    cr_expect_not(frame_aim(both, (picture_point){0.25, 0.95}, &(command){0}, &why));
    expect_text(why.message, "none of the pictures");
}
