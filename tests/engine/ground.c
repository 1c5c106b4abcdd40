/* The `ground` key, and the stock scene that shows it. */
#include "tests/support/ground.h"

#include "systems/bodies/bodies.h"
#include "systems/fireball/fireball.h"

#define CRATER "crater: {world: {size: [8, 8, 8]}}\n"

Test(ground, one_that_cannot_be_shared_is_refused_with_its_place_and_a_remedy) {
    static const struct {
        const char *keys, *systems, *words;
    } cases[] = {
        {"from: crater, to: [bodies]", CRATER, ":1:1: nothing to share the ground with"},
        {"from: crate, to: [bodies]", CRATER "bodies: {}",
         ":1:16: the scene has no system \"crate\"; did you mean"},
        {"from: bodies, to: [crater]", CRATER "bodies: {}",
         ":1:16: bodies has no voxels to share; expected"},
        {"from: crater, to: [crater]", CRATER "bodies: {}",
         ":1:29: crater cannot stand on voxels; expected"},
        {"from: crater, to: [lab]", CRATER "lab: {objects: [], spare: 1}",
         "no system of the scene fits"},
        {"from: crater, to: []", CRATER "bodies: {}", "to is empty"},
        {"from: crater, to: [[bodies]]", CRATER "bodies: {}", ":1:29: to"},
        {"from: crater, to: [bodies, bodies]", CRATER "bodies: {}",
         ":1:37: bodies is listed twice"},
        {"from: crater, to: [bodies], voxel: 0", CRATER "bodies: {}", "0.05"},
        {"from: crater, to: [fireball]", CRATER "fireball: {cells: [8, 8], fuel: []}",
         "give its cells 3 numbers"},
        {"from: crater, to: [fireball], voxel: 0.05", CRATER "fireball: {cell: 1, fuel: []}",
         "at most 16 voxels, or 0.8 m"},
        {"from: crater, to: [bodies]",
         CRATER "bodies: {list: [{shapes: [{kind: sphere, radius: 9}]}]}",
         ":3:26: a shape is 18 m across"},
        {"from: crater, to: [bodies]", "crater: {world: {size: [1024, 256, 1024]}}\nbodies: {}",
         "fewer than 268435456"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(scene_refusal(formatted("ground: {%s}\n%s", cases[i].keys, cases[i].systems)),
                    cases[i].words);
}

Test(ground, it_is_part_of_what_a_scene_means) {
    const char *const format = "%s" CRATER "bodies: {}";
    const char *const grounds[] = {"", "ground: {from: crater, to: [bodies]}\n",
                                   "ground: {from: crater, to: [bodies], voxel: 2}\n"};
    for (size_t i = 0; i < COUNT_OF(grounds); i++)
        cr_expect_neq(scene_from_text(formatted(format, grounds[i]))->identity,
                      scene_from_text(formatted(format, grounds[(i + 1) % 3]))->identity);
}

Test(ground, the_origin_places_the_voxels_and_only_listed_systems_feel_them) {
    world *running = world_from(
        "ground: {from: crater, to: [bodies], voxel: 2, origin: [-8, -20, -8]}\n"
        "crater: {world: {size: [8, 8, 8], terrain: {ground: 4, relief: 0}}}\n"
        "fireball: {cells: [4, 4, 4], fuel: []}\n"
        "bodies: {list: [{position: [-7, -11, 7], shapes: [{kind: sphere, radius: 0.5}]}]}");
    const world *own = part_named(stepped(running, 60), "bodies");
    const bodies_view view = bodies_view_of(own->scene->setup, &own->plan);
    cr_expect_float_eq(bodies_state_of(&view, 0).position.y, -20 + 4 * 2 + 0.5, 0.005);
    cr_expect_null(plan_find_lane(&running->plan, "fireball.air.solid"));
}

typedef struct {
    int crates;
    float heat; /* K */
} breakout;

/* What is on the road, a metre from the gable. */
static breakout on_the_road(const char *assignment) {
    const double road = 7;
    failure why;
    scene *siege = scene_load("world.siege", (const char *[]){assignment, NULL}, &why);
    cr_assert_not_null(siege, "%s", why.message);
    const world *whole = stepped(plain_world(kept_scene(siege)), 50);
    const world *bodies = part_named(whole, "bodies"), *fire = part_named(whole, "fireball");
    const bodies_view view = bodies_view_of(bodies->scene->setup, &bodies->plan);
    const fireball_scene *setup = fire->scene->setup;
    const air_grid grid = fireball_grid(setup);
    const float *heat = plan_values(&fire->plan, "air.temperature", 0);
    breakout found = {0};
    for (int body = 0; body < view.count; body++)
        found.crates += bodies_state_of(&view, body).position.x > road;
    for (int cell = 0; cell < (int)air_stored_cells(grid); cell++) {
        const air_place own = air_place_of(grid, cell);
        if (own.at[0] * setup->cell > road && fabs(own.at[2] * setup->cell - 3.75) < 1.5)
            found.heat = fmaxf(found.heat, heat[cell]);
    }
    return found;
}

Test(ground, in_the_siege_crates_and_fire_get_out_only_because_the_gable_breaks) {
    const breakout breached = on_the_road(NULL),
                   held =
                       on_the_road("crater.resistance={planks: 1e6, cobblestone: 1e6, log: 1e6}");
    cr_expect(breached.crates >= 12 && breached.heat > 800, "%d, %g", breached.crates,
              (double)breached.heat);
    cr_expect(held.crates == 0 && held.heat < 1, "%d, %g", held.crates, (double)held.heat);
}
