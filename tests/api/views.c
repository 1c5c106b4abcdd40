/* What a game draws and feels. */
#include "tests/api/support.h"

#include <math.h>

enum { MOST_PARTICLES = 2000 };

typedef struct {
    brs_particle items[MOST_PARTICLES];
    size_t count;
} particle_list;

static const particle_list *particles_of(brs_world *source, const char *system) {
    static particle_list list;
    expect_good(brs_get_particles(source, system, list.items, MOST_PARTICLES, &list.count, &error));
    cr_assert_leq(list.count, MOST_PARTICLES);
    return &list;
}

Test(views, a_labs_particles_are_those_of_its_live_objects_by_number) {
    brs_world *running = game_on(BRS_BACKEND_REF, "lab: {cells: [32, 16], cell: 0.05, spare: 1, "
                                                  "spare_particles: 200, objects: []}");
    cr_expect_eq(particles_of(running, NULL)->count, 0);
    uint32_t first = 0, second = 0;
    expect_good(brs_spawn(running, NULL,
                          "{material: solid, disc: {center: [0.3, 0.3], radius: 0.1}}", &first,
                          &error) &&
                brs_remove(running, NULL, first, &error));
    cr_expect_eq(particles_of(running, NULL)->count, 0);
    expect_good(brs_spawn(running, NULL,
                          "{material: peat, box: {min: [1, 0.2], max: [1.2, 0.5]}, "
                          "velocity: [2, 0], temperature: 310}",
                          &second, &error));
    const particle_list *list = particles_of(running, NULL);
    cr_expect_eq(list->count, 4 * 4 * 6); /* four a cell */
    cr_expect_neq(second, first);
    for (const brs_particle *own = list->items; own < list->items + list->count; own++) {
        cr_assert(own->object == second && own->state == BRS_PARTICLE_UNLIT);
        cr_assert_str_eq(brs_material_name(own->material), "peat");
        cr_assert(fabsf(own->position[0] - 1.1f) < 0.1f && fabsf(own->position[1] - 0.35f) < 0.15f);
        cr_assert(own->velocity[0] == 2 && own->temperature == 310);
    }
    size_t count = 0;
    brs_particle few[2] = {[1].id = UINT32_MAX};
    expect_good(brs_get_particles(running, NULL, few, 1, &count, &error));
    cr_expect(count == list->count && few[0].object == second && few[1].id == UINT32_MAX);
    cr_expect_null(brs_material_name(100));
}

/* Returns how many objects there are. */
static size_t expect_objects_to_hold_the_particles(brs_world *running) {
    brs_object objects[8];
    brs_lane status;
    size_t count = 0;
    expect_good(brs_get_objects(running, objects, COUNT_OF(objects), &count, &error) &&
                brs_get_lane(running, "lab.status", &status, &error));
    const particle_list *list = particles_of(running, "lab");
    const brs_particle *next = list->items, *end = next + list->count;
    for (const brs_object *own = objects; own < objects + count; own++)
        for (uint32_t id = own->first; id < own->first + own->count; id++) {
            if (((const uint32_t *)status.values)[id] & BRS_LAB_GONE)
                continue;
            cr_assert(next < end && next->id == id && next->object == own->object &&
                          next->material == own->material,
                      "substep %u, particle %u", brs_substeps(running), id);
            next++;
        }
    cr_assert_eq(next, end, "substep %u", brs_substeps(running));
    return count;
}

Test(views, the_objects_ranges_hold_just_the_particles_that_exist_in_every_substep) {
    brs_world *running = game_on(
        BRS_BACKEND_REF,
        "duration: 1\nbodies: {substep: 0.001}\n"
        "lab: {cells: [32, 16], cell: 0.05, substep: 0.002, spare: 1, spare_particles: 50,"
        " objects: ["
        "{material: peat, disc: {center: [0.2, 0.2], radius: 0.05}, stop: 0.01}, "
        "{material: solid, disc: {center: [0.5, 0.2], radius: 0.05}, start: 0.006, stop: 0.02}]}");
    char counts[26] = "";
    uint32_t number = 0;
    for (size_t i = 0; i + 1 < sizeof counts; i++) {
        if (i == 12)
            expect_good(brs_spawn(running, "lab",
                                  "{material: tinder, disc: {center: [0.8, 0.2], radius: 0.05}}",
                                  &number, &error));
        if (i == 15)
            expect_good(brs_remove(running, "lab", number, &error));
        counts[i] = (char)('0' + expect_objects_to_hold_the_particles(running));
        expect_good(brs_step_to(running, 0.001 * (double)(i + 1), &error));
    }
    cr_expect_str_eq(counts, "1111112222112221111100000");
}

Test(views, as_many_particles_have_vented_as_the_report_says) {
    brs_world *running = game_on(BRS_BACKEND_REF, small_scene);
    expect_good(brs_step_to(running, 0.4, &error));
    const particle_list *list = particles_of(running, "lab");
    json_int_t vented = 0;
    for (size_t i = 0; i < list->count; i++)
        vented += list->items[i].object == 0 && list->items[i].state == BRS_PARTICLE_VENTED;
    const json_t *report = parsed(kept(brs_report(running, &error), brs_free));
    const json_t *objects =
        json_object_get(json_object_get(json_object_get(report, "summary"), "lab"), "objects");
    cr_expect_gt(vented, 0);
    cr_expect_eq(vented, json_integer_value(json_object_get(json_array_get(objects, 0), "vented")));
}

Test(views, a_fireballs_particles_lie_in_their_ball) {
    brs_world *running = game_on(
        BRS_BACKEND_REF, "fireball: {cells: [8, 8, 8], cell: 0.5, spare: 1, spare_particles: 50, "
                         "fuel: [{center: [1, 2, 3], radius: 0.6, particles: 70}]}");
    const particle_list *list = particles_of(running, NULL);
    cr_expect_eq(list->count, 70);
    for (const brs_particle *own = list->items; own < list->items + list->count; own++)
        cr_assert_leq(
            hypotf(hypotf(own->position[0] - 1, own->position[1] - 2), own->position[2] - 3),
            0.601f);
    expect_good(brs_remove(running, NULL, 0, &error));
    cr_expect_eq(particles_of(running, NULL)->count, 0);
}

static void expect_ball_of_heat(const char *source, const char *system, float radius) {
    brs_world *running = game_on(BRS_BACKEND_REF, source);
    const float middle[3] = {1.3f, 0.9f, 0.7f};
    brs_volume heat;
    expect_good(brs_heat(running, system, middle, radius, 900, &error) &&
                brs_get_volume(running, system, BRS_FIELD_TEMPERATURE, &heat, &error));
    const int axes = heat.size[2] > 1 ? 3 : 2;
    int hot = 0;
    for (int cell = 0; cell < heat.size[0] * heat.size[1] * heat.size[2]; cell++) {
        const int at[3] = {cell % heat.size[0], cell / heat.size[0] % heat.size[1],
                           cell / heat.size[0] / heat.size[1]};
        int index = 0;
        float squared = 0;
        for (int axis = 0; axis < axes; axis++) {
            const float apart = heat.origin[axis] + heat.cell * (float)at[axis] - middle[axis];
            index += at[axis] * heat.pitch[axis];
            squared += apart * apart;
        }
        const float kelvin = heat.base + heat.values[index];
        hot += kelvin > 500;
        cr_assert_float_eq(kelvin, squared < radius * radius ? 900 : 293, 10, "cell %d", cell);
    }
    cr_expect_gt(hot, 10);
}

Test(views, a_volume_shows_heat_where_it_was_put_alone_or_beside_another_system) {
    const char *fireball = "fireball: {cells: [12, 10, 7], cell: 0.25, fuel: []}\n";
    const char *lab = "lab: {cells: [24, 16], cell: 0.1, objects: [], spare: 1}\n";
    expect_ball_of_heat(fireball, NULL, 0.57f);
    expect_ball_of_heat(formatted("%s%s", lab, fireball), "fireball", 0.57f);
    expect_ball_of_heat(formatted("%s%s", lab, fireball), "lab", 0.33f);
    brs_world *running = game_on(BRS_BACKEND_REF, lab);
    brs_volume volume;
    expect_good(brs_get_volume(running, NULL, BRS_FIELD_OXYGEN, &volume, &error));
    cr_expect_eq(volume.base + volume.values[0], 1);
    expect_error(brs_get_volume(running, NULL, BRS_FIELD_SOOT, &volume, &error), BRS_ERROR_INPUT,
                 "has no soot");
    expect_error(brs_get_volume(running, NULL, BRS_FIELD_VELOCITY_Z, &volume, &error),
                 BRS_ERROR_INPUT, "along z");
}

Test(views, cells_read_back_as_they_were_filled_and_blasted) {
    brs_world *running =
        game_on(BRS_BACKEND_REF, "crater: {world: {size: [20, 16, 18]}}\n"
                                 "blocks: {size: [4, 3], legend: {w: {hardness: 2, health: 900}}}\n"
                                 "lab: {cells: [16, 16], cell: 0.1, objects: [], spare: 1, "
                                 "terrain: [{box: {min: [0, 0], max: [1.6, 0.3]}}]}");
    const int32_t corner[3] = {1, 1, 0}, size[3] = {2, 1, 1};
    uint16_t cells[4];
    expect_good(brs_fill(running, "crater", corner, size, (const char *[]){"air", "sand", NULL},
                         (uint16_t[]){0, 1}, &error) &&
                brs_get_cells(running, "crater", corner, size, cells, &error));
    cr_expect_eq(cells[0], 0);
    cr_expect_str_eq(brs_block_name(running, cells[1]), "minecraft:sand");
    expect_good(brs_blast(running, "crater", (float[]){2, 1, 0}, 3, 1, NULL, &error) &&
                brs_step_to(running, 0.2, &error) &&
                brs_get_cells(running, "crater", corner, size, cells, &error));
    cr_expect_eq(cells[1], 0);

    expect_good(brs_fill(running, "blocks", (int32_t[]){0, 2, 0}, (int32_t[]){1, 1, 1},
                         (const char *[]){"w", NULL}, (uint16_t[]){0}, &error) &&
                brs_get_cells(running, "blocks", (int32_t[]){-1, 2, 0}, (int32_t[]){2, 2, 1}, cells,
                              &error));
    cr_expect_arr_eq(cells, ((uint16_t[]){0, 'w', 0, 0}), sizeof cells);

    brs_terrain terrain;
    expect_good(
        brs_get_terrain(running, "lab", &terrain, &error) &&
        brs_get_cells(running, "lab", (int32_t[]){5, 1, 0}, (int32_t[]){1, 4, 1}, cells, &error));
    cr_expect(terrain.size[0] == 16 && terrain.size[2] == 1 && terrain.cell == 0.1f);
    cr_expect_arr_eq(cells, ((uint16_t[]){1, 1, 0, 0}), sizeof cells);
    expect_good(brs_get_cells(running, "crater", (int32_t[]){INT32_MAX, INT32_MIN, 0}, size, cells,
                              &error));
    expect_error(brs_get_cells(running, "lab", corner, (int32_t[]){0, 1, 1}, cells, &error),
                 BRS_ERROR_INPUT, "a box of 1 to");
}

Test(views, a_body_falls_with_its_number_and_keeps_its_shapes) {
    brs_world *running = game_on(
        BRS_BACKEND_REF, "bodies: {gravity: [0, -10, 0], substep: 0.01, list: [{shapes: [{kind: "
                         "sphere, radius: 1}]}, "
                         "{position: [9, 0, 0], mass: 3, shapes: [{kind: box, center: [1, 0, 0], "
                         "half_extents: [1, 2, 3]}, "
                         "{kind: hull, points: [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]]}]}]}");
    brs_body bodies[2];
    brs_body_shape shapes[3];
    size_t count = 0;
    expect_good(brs_remove(running, NULL, 0, &error) && brs_step_to(running, 0.5, &error) &&
                brs_get_bodies(running, bodies, 2, &count, &error));
    cr_assert(count == 1 && bodies->object == 1 && bodies->awake && bodies->mass == 3);
    cr_expect_float_eq(bodies->velocity[1], -5, 1e-3);
    cr_expect_float_eq(bodies->position[1], -1.25, 0.03);
    expect_good(brs_get_body_shapes(running, shapes, 3, &count, &error));
    cr_assert_eq(count, 2);
    const bool box_is_first = shapes[0].kind == BRS_SHAPE_BOX;
    const brs_body_shape *box = &shapes[!box_is_first], *hull = &shapes[box_is_first];
    cr_expect(box->object == 1 && box->center[0] == 1 && box->extent[2] == 3);
    cr_assert(hull->kind == BRS_SHAPE_HULL && hull->point_count == 4);
    for (int axis = 0; axis < 3; axis++) {
        float sum = 0;
        for (int i = 0; i < 4; i++)
            sum += hull->points[i][axis];
        cr_expect_float_eq(sum, (float)axis + 1, 1e-4);
    }
}

static float trauma_of(float radius, float distance) {
    brs_world *running = game_on(BRS_BACKEND_REF, "crater: {world: {size: [16, 16, 16]}}");
    brs_effects felt;
    expect_good(brs_blast(running, NULL, (float[3]){0}, radius, 1, NULL, &error) &&
                brs_step(running, 1, &error) &&
                brs_get_effects_at(running, NULL, (float[3]){0, 0, distance}, &felt, &error));
    cr_expect_leq(felt.trauma, brs_get_effects(running).trauma);
    cr_expect_eq(felt.lights, distance < 10 * radius);
    return felt.trauma;
}

Test(views, a_camera_is_shaken_by_a_blasts_size_over_its_distance) {
    const float underfoot = trauma_of(32, 0);
    cr_expect_float_eq(underfoot, 0.6, 0.01);
    cr_expect_lt(trauma_of(1, 8000), 1e-6f);
    cr_expect_float_eq(trauma_of(32, 128), underfoot / 2, 0.01);
    cr_expect_float_eq(trauma_of(16, 64), underfoot / 2, 0.01);
}

static const char painted_level[] =
    "version: 2\nlab: {cell: 0.05, cells: [40, 32], spare: 1, spare_particles: 100, objects: [], "
    "legend: {s: {hardness: 1}}, fills: [{corner: [0, 0], size: [40, 10], with: s}]}";

static int soil_in(brs_world *source) {
    uint16_t cells[40 * 32];
    expect_good(
        brs_get_cells(source, NULL, (int32_t[3]){0}, (int32_t[]){40, 32, 1}, cells, &error));
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        count += cells[i] == 's';
    return count;
}

Test(views, a_blast_digs_soil_throws_dirt_and_pushes_outward_until_it_is_rolled_back) {
    brs_world *running = game_on(BRS_BACKEND_REF, painted_level);
    brs_volume ground;
    expect_good(brs_step(running, 5, &error) &&
                brs_get_volume(running, NULL, BRS_FIELD_DISTANCE, &ground, &error));
    for (int y = 9; y <= 11; y++)
        cr_expect_float_eq(ground.scale * ground.values[20 + y * ground.pitch[1]],
                           ground.origin[1] + ground.cell * (float)y - 0.5f, 0.02);
    cr_expect_eq(soil_in(running), 400);
    brs_checkpoint *before = checkpoint_of(running);
    expect_good(brs_blast(running, NULL, (float[3]){1, 0.6f}, 0.2f, 900, NULL, &error) &&
                brs_heat(running, NULL, (float[3]){1, 0.6f}, 0.1f, 900, &error));
    float left = 0, right = 0, hottest = 0;
    for (int i = 0; i < 12; i++) {
        brs_point_sample felt[3];
        expect_good(brs_step(running, 5, &error));
        for (int k = 0; k < 3; k++)
            expect_good(brs_sample(running, NULL, (float[3]){0.625f + 0.375f * (float)k, 0.62f},
                                   &felt[k], &error));
        left += felt[0].push[0];
        right += felt[2].push[0];
        hottest = fmaxf(hottest, felt[1].temperature);
    }
    cr_expect(left < -1 && right > 1 && hottest > 600, "%g, %g, %g", (double)left, (double)right,
              (double)hottest);
    cr_expect_lt(soil_in(running), 400);
    const particle_list *dirt = particles_of(running, NULL);
    cr_expect(dirt->count > 0 && dirt->items->state == BRS_PARTICLE_DIRT &&
              fabsf(dirt->items->position[0] - 1) < 0.9f);
    expect_good(brs_checkpoint_load(running, before, &error));
    cr_expect(soil_in(running) == 400 && particles_of(running, NULL)->count == 0);
    expect_error(brs_sample(game_on(BRS_BACKEND_REF, "blocks: {size: [2, 2]}"), NULL, (float[3]){0},
                            &(brs_point_sample){0}, &error),
                 BRS_ERROR_INPUT, "no air");
}

Test(views, an_object_that_is_thrown_out_of_the_world_is_listed_no_more) {
    brs_world *running = game_on(BRS_BACKEND_REF, painted_level);
    uint32_t object = 0;
    expect_good(brs_spawn(running, NULL,
                          "{material: solid, disc: {center: [1, 1.2], radius: 0.08}}", &object,
                          &error) &&
                brs_edit_object(running, object, &(brs_object_edit){.push = {8, 0}}, &error));
    cr_expect_eq(particles_of(running, NULL)->items->velocity[0], 8);
    expect_good(brs_step_to(running, 0.3, &error));
    cr_expect_eq(particles_of(running, NULL)->count, 0);
}

Test(views, a_fireballs_hot_air_is_felt_to_rise) {
    brs_world *running =
        game_on(BRS_BACKEND_REF, "fireball: {cells: [9, 12, 9], cell: 0.5, fuel: []}");
    const float middle[3] = {2.25f, 2.25f, 2.25f};
    brs_point_sample felt;
    expect_good(brs_heat(running, NULL, middle, 1, 900, &error) &&
                brs_sample(running, NULL, middle, &felt, &error));
    cr_expect_float_eq(felt.temperature, 900, 0.01);
    expect_good(brs_step(running, 3, &error) && brs_sample(running, NULL, middle, &felt, &error));
    cr_expect_gt(felt.push[1], 10 * hypotf(felt.push[0], felt.push[2]));
    expect_good(brs_sample(running, NULL, (float[]){2, -1e30f, 2}, &felt, &error));
    cr_expect(felt.temperature == 293 && felt.push[1] == 0);
}

Test(views, a_block_that_loses_its_support_falls_as_debris) {
    brs_world *running = game_on(
        BRS_BACKEND_REF,
        "crater: {world: {size: [16, 48, 16]}, max_radius: 4, collapse: 12, debris: {count: 256}, "
        "boxes: [{min: [8, 0, 8], max: [9, 40, 9], block: stone}, "
        "{min: [8, 40, 8], max: [9, 41, 9], block: wool}]}");
    cr_expect_eq(particles_of(running, NULL)->count, 0);
    expect_good(brs_blast(running, NULL, (float[]){8, 34, 8}, 1, 1, "{algorithm: mk0}", &error) &&
                brs_step_to(running, 1, &error));
    const particle_list *list = particles_of(running, NULL);
    const brs_particle *wool = list->items;
    while (wool < list->items + list->count &&
           !strstr(brs_block_name(running, (uint16_t)wool->material), "wool"))
        wool++;
    cr_assert(wool < list->items + list->count && wool->state == BRS_PARTICLE_DEBRIS);
    const float seconds = 4 * wool->burnt; /* of a life of 4 s, at 10 voxels/s^2 */
    cr_expect(seconds > 0.5f && wool->position[0] == 8.5f, "%g", (double)seconds);
    cr_expect_float_eq(wool->velocity[1], -10 * seconds, 0.05);
    cr_expect_float_eq(wool->position[1], 40.5f - 5 * seconds * seconds, 0.1);
}
