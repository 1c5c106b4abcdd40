/* Heat maps show a value where it is in the world. */
#include "tests/support/support.h"

#include "render/canvas.h"
#include "render/lane_map.h"

#include <stdlib.h>

enum { WIDTH = 64, HEIGHT = 32, BLACK = 16, WHITE = 255 };

static image map_of(world *source, world *twin, const char *name, double range[2]) {
    failure why;
    image map;
    cr_assert(canvas_create(&map, WIDTH, HEIGHT, &why));
    kept(map.pixels, free);
    const size_t index = (size_t)(plan_find_lane(&source->plan, name) - source->plan.lanes);
    lane_map_draw(source, twin, (lane_choice){.lane = index}, &map, range);
    return map;
}

static int red_at(image map, int x, int y) {
    return map.pixels[4 * (ptrdiff_t)((HEIGHT - 1 - y) * WIDTH + x)];
}

Test(lane_map, a_labs_air_and_particles_are_hot_where_they_were_heated) {
    const char *text_of_scene = "lab: {cells: [32, 16], cell: 1, objects: [{material: solid, box: "
                                "{min: [0, 0], max: [32, 8]}}]}";
    world *lab = world_from("%s", text_of_scene), *cold = world_from("%s", text_of_scene);
    failure why;
    cr_assert(
        world_command(lab, &(command){COMMAND_HEAT, {24.5f, 4.5f}, 0.9f, .strength = 793}, &why));
    double range[2];
    const image air = map_of(lab, NULL, "air.temperature", range);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        cr_assert_eq(red_at(air, i % WIDTH, i / WIDTH),
                     i % WIDTH / 2 == 24 && i / WIDTH / 2 == 4 ? WHITE : BLACK);
    const image particles = map_of(lab, NULL, "lab.temperature", range);
    cr_expect(range[0] == 293 && range[1] == 793);
    cr_expect(red_at(particles, 49, 9) > 200 && red_at(particles, 15, 9) < 50);
    map_of(cold, lab, "lab.temperature", range);
    cr_expect(range[0] == 0 && range[1] == 500);
}

Test(lane_map, a_coupled_scenes_lane_lies_as_its_own_system_has_it) {
    world *both = world_from("lab: {cells: [8, 8], objects: [], spare: 1}\nblocks:\n  legend: {w: "
                             "{hardness: 2, health: 800}}\n  map: |\n    .w..\n    ....\n");
    run_for(both, 0);
    double range[2];
    cr_expect_eq(red_at(map_of(both, NULL, "blocks.health", range), 24, 24), WHITE);
}

Test(lane_map, the_first_row_of_a_map_of_blocks_is_at_the_top) {
    world *map = world_from(
        "blocks:\n  legend: {w: {hardness: 2, health: 800}}\n  map: |\n    .w..\n    ....\n");
    run_for(map, 0); /* the blocks are laid by an order */
    double range[2];
    const image health = map_of(map, NULL, "blocks.health", range);
    cr_expect_eq(red_at(health, 24, 24), WHITE);
    cr_expect_eq(red_at(health, 24, 8), BLACK);
}
