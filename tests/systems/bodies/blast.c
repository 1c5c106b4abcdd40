/* The radial impulse: against Box3D's results, against formulas, and all or nothing. */
#include "tests/systems/bodies/support.h"

#include "brisance/brisance.h"

#include <stdio.h>
#include <stdlib.h>

#define CASES SOURCE_FOLDER "/../shared/data/impulse/box3d.jsonl"
enum { CASE_COUNT = 120, MOST_BODIES = 64 };

static double figure(const json_t *object, const char *name, size_t index) {
    return json_number_value(json_array_get(json_object_get(object, name), index));
}

static char *text_of(const json_t *value) {
    return kept(json_dumps(value, JSON_REAL_PRECISION(9)), free);
}

/* The tolerances are the data's own. Returns the error as a share of its tolerance. */
static double compare(const char *name, bodies_state got, const json_t *wanted) {
    const double motion[] = {got.velocity.x, got.velocity.y, got.velocity.z,
                             got.spin.x,     got.spin.y,     got.spin.z};
    double scale = 0.1, error = 0;
    for (size_t i = 0; i < COUNT_OF(motion); i++) {
        const double expected = figure(wanted, i < 3 ? "velocity" : "angular_velocity", i % 3);
        scale = fmax(scale, fabs(expected));
        error = fmax(error, fabs(motion[i] - expected));
    }
    const double mass = json_figure_at(wanted, "mass");
    cr_expect_leq(error, 1e-4 * scale, "%s: off by %g of %g", name, error, scale);
    cr_expect_leq(fabs(got.mass - mass), 1e-5 * mass, "%s: %g kg", name, got.mass);
    cr_expect_eq(got.awake, json_is_true(json_object_get(wanted, "awake")), "%s", name);
    return error / (1e-4 * scale);
}

static double try_case(world *stage_world, const json_t *one) {
    const json_t *bodies = json_object_get(one, "bodies"), *blast = json_object_get(one, "blast");
    uint32_t numbers[MOST_BODIES] = {0};
    for (size_t i = 0; i < json_array_size(bodies); i++)
        numbers[i] =
            tell(stage_world, (command){.kind = COMMAND_SPAWN}, text_of(json_array_get(bodies, i)));
    tell(stage_world,
         blast_at((float)figure(blast, "position", 0), (float)figure(blast, "position", 1),
                  (float)figure(blast, "position", 2), (float)json_figure_at(blast, "radius"),
                  (float)json_figure_at(blast, "impulse_per_area")),
         formatted("{falloff: %.9g, mask: %.0f}", json_figure_at(blast, "falloff"),
                   json_figure_at(blast, "mask")));
    double worst = 0;
    for (size_t i = 0; i < json_array_size(bodies); i++)
        worst = fmax(worst, compare(json_text_at(one, "name"), body_of(stage_world, numbers[i]),
                                    json_array_get(json_object_get(one, "expect"), i)));
    for (size_t i = 0; i < json_array_size(bodies); i++)
        tell(stage_world, removal(numbers[i]), NULL);
    return worst;
}

/* Whether any hull of the case was also given as a box. */
static bool forget_boxes(const json_t *one) {
    const json_t *bodies = json_object_get(one, "bodies");
    bool any = false;
    for (size_t i = 0; i < json_array_size(bodies); i++) {
        const json_t *shapes = json_object_get(json_array_get(bodies, i), "shapes");
        for (size_t k = 0; k < json_array_size(shapes); k++)
            any |= json_object_del(json_array_get(shapes, k), "box") == 0;
    }
    return any;
}

static void try_every_case(bool on_device) {
    if (!os_is_file(CASES))
        cr_skip_test("%s is absent", CASES);
    world *stage_world = world_with(
        scene_from_text(
            "bodies: {frozen: true, spare: {bodies: 64, shapes: 64, hulls: 64, blasts: 256}}"),
        (world_options){.device = on_device ? usual_device(false) : NULL, .ref.threads = 1});
    int count = 0;
    double worst = 0;
    char *rest = NULL;
    for (char *line = strtok_r(read_whole(CASES), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest), count++) {
        const json_t *one = parsed(line);
        worst = fmax(worst, try_case(stage_world, one));
        if (forget_boxes(one))
            worst = fmax(worst, try_case(stage_world, one));
    }
    cr_expect_eq(count, CASE_COUNT);
    cr_log_info("at worst %.3g of the tolerance", worst);
}

Test(bodies_blast, every_case_of_box3d_passes_on_ref) {
    try_every_case(false);
}

#ifdef WITH_VULKAN
Test(bodies_blast, every_case_of_box3d_passes_on_a_device) {
    try_every_case(true);
}
#endif

static const float wedge[] = {0, 0, 0, 0.9f, 0, 0, 0, 0.7f, 0.1f, 0.2f, 0, 0.6f, 0.5f, 0.5f, 0.5f};
#define TURNED \
    { 0.3f, -0.2f, 0.1f, 0.927f }
static const brs_shape samples[] = {
    {BRS_SHAPE_SPHERE, 1, {2, 1, 0}, TURNED, {0.25f, 0, 0}, .radius = 0.4f},
    {BRS_SHAPE_CAPSULE, 1, {-1, 2, 1}, TURNED, {0, 0.25f, 0}, {0.5f, 0.25f, 0}, .radius = 0.2f},
    {BRS_SHAPE_BOX, 1, {0, -2, 3}, TURNED, {0, 0, 0.25f}, .extent = {0.5f, 0.3f, 0.2f}},
    {BRS_SHAPE_HULL, 1, {1, 1, -2}, TURNED, .point_count = 5, .points = wedge},
    {BRS_SHAPE_HULL, 1, {-3, 0, 1}, TURNED, .point_count = 5, .points = wedge},
    {BRS_SHAPE_SPHERE, 2, {1, 0, 0}, TURNED, .radius = 0.4f},
    {BRS_SHAPE_SPHERE, 1, {9, 0, 0}, TURNED, .radius = 0.4f},
};
static const brs_impulse_blast sample_blast = {{0.1f, 0.2f, 0.3f}, 2, 3, 7, 1};

Test(bodies_blast, a_game_with_its_own_engine_gets_the_bits_that_a_body_of_one_kilogram_does) {
    static const char *const shapes[] = {
        "sphere, center: [0.25, 0, 0], radius: 0.4",
        "capsule, center1: [-0.5, 0, 0], center2: [0.5, 0.5, 0], radius: 0.2",
        "box, center: [0, 0, 0.25], half_extents: [0.5, 0.3, 0.2]",
        "hull, points: [[0, 0, 0], [0.9, 0, 0], [0, 0.7, 0.1], [0.2, 0, 0.6], [0.5, 0.5, 0.5]]",
    };
    brs_impulse results[COUNT_OF(samples)];
    brs_error why;
    cr_assert(brs_radial_impulses(&sample_blast, samples, COUNT_OF(samples), results, &why));
    for (size_t i = 0; i < 5; i++) {
        const float *at = samples[i].position;
        world *alone =
            world_from("bodies: {list: [{mass: 1, position: [%g, %g, %g], rotation: [0.3, -0.2, "
                       "0.1, 0.927], shapes: [{kind: %s}]}]}",
                       (double)at[0], (double)at[1], (double)at[2], shapes[samples[i].kind]);
        tell(alone, blast_at(0.1f, 0.2f, 0.3f, 2, 7), "{falloff: 3}");
        const float *impulse = results[i].impulse;
        expect_triple(body_of(alone, 0).velocity, (double)impulse[0], (double)impulse[1],
                      (double)impulse[2], 0);
        cr_expect(results[i].reached && impulse[0] != 0);
    }
    for (size_t i = 5; i < COUNT_OF(samples); i++)
        cr_expect(!results[i].reached && results[i].impulse[0] == 0 && results[i].point[0] == 0);
}

Test(bodies_blast, the_impulse_acts_at_the_nearest_point) {
    const brs_shape box = {BRS_SHAPE_BOX, 1, {3, 0, 0}, {0, 0, 0, 1}, .extent = {1, 2, 3}};
    brs_impulse result;
    brs_error why;
    cr_assert(
        brs_radial_impulses(&(brs_impulse_blast){{0, 1, 0}, 1, 4, 2, 1}, &box, 1, &result, &why));
    expect_triple(triple_of((vec3){result.point[0], result.point[1], result.point[2]}), 2, 1, 0,
                  1e-6);
    cr_expect_float_eq((double)result.impulse[0], 2 * (4 * 6) * 0.75, 1e-4);
}

Test(bodies_blast, one_bad_shape_or_argument_and_no_result_is_written) {
    const struct {
        brs_shape shape;
        const char *words;
    } bad[] = {
        {{7, 1, .rotation = TURNED}, "shape 1: its kind"},
        {{BRS_SHAPE_SPHERE, 1, {NAN}, TURNED, .radius = 1}, "position"},
        {{BRS_SHAPE_SPHERE, 1, .radius = 1}, "quaternion"},
        {{BRS_SHAPE_SPHERE, 1, .rotation = TURNED, .radius = NAN}, "radius"},
        {{BRS_SHAPE_CAPSULE, 1, .rotation = TURNED, .extent = {INFINITY}, .radius = 1}, "1000 m"},
        {{BRS_SHAPE_HULL, 1, .rotation = TURNED, .point_count = 4}, "4 to 256 points"},
    };
    brs_impulse results[2] = {{.reached = 9}};
    brs_error why;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        cr_expect_not(brs_radial_impulses(&sample_blast, (brs_shape[]){samples[0], bad[i].shape}, 2,
                                          results, &why));
        expect_text(why.message, bad[i].words);
    }
    cr_expect_not(
        brs_radial_impulses(&(brs_impulse_blast){.falloff = -1}, samples, 2, results, &why));
    cr_expect_not(brs_radial_impulses(&(brs_impulse_blast){.impulse_per_area = NAN}, samples, 2,
                                      results, &why));
    cr_expect_eq(results[0].reached, 9);
    cr_expect(brs_radial_impulses(&sample_blast, NULL, 0, NULL, &why));
}

static void refuse_blasts(gpu_device *device) {
    world *pair = world_with(
        scene_from_text("bodies: {frozen: true, spare: {blasts: 2}, list: [{position: [2, 0, 0], "
                        "asleep: true, " BALL "}, {position: [0, 50, 0], " BALL "}]}"),
        (world_options){.device = device, .ref.threads = 1});
    tell(pair, edit_of(1), "{position: [0, 2, 0], mass: 2e-6, force: [1, 2, 3]}");
    expect_refused_with_keys(pair, blast_at(0, 0, 0, 5, 1000), NULL, "faster than");
    expect_refused_with_keys(pair, blast_at(NAN, 0, 0, 5, 1), NULL, "finite");
    expect_refused_with_keys(pair, blast_at(0, 0, 0, -1, 1), NULL, "radius");
    expect_refused_with_keys(pair, blast_at(0, 0, 0, 3e38f, 1), NULL, "radius");
    expect_refused_with_keys(pair, blast_at(0, 3e38f, 0, 1, 1), NULL, "y is 3e+38");
    expect_refused_with_keys(pair, blast_at(0, 0, 0, 5, 3e38f), NULL, "strength");
    expect_refused_with_keys(pair, blast_at(0, 0, 0, 5, 1), "{falloff: -1}", "falloff is -1");
    expect_refused_with_keys(pair, blast_at(0, 0, 0, 5, 1), "{mask: 0.5}", "whole number");
    cr_expect_not(body_of(pair, 0).awake);

    /* The edit is still there to be repaired. */
    tell(pair, edit_of(1), "{mass: 2}");
    tell(pair, blast_at(0, 0, 0, 5, 1000), NULL);
    expect_triple(body_of(pair, 1).velocity, 0, 1000 * M_PI / 4 / 2, 0, 1e-3);
    tell(pair, blast_at(0, 0, 0, 5, -1), NULL);
    expect_refused_with_keys(pair, blast_at(0, 0, 0, 5, 1), NULL, "spare.blasts");
    stepped(pair, 1);
    cr_assert_eq(pair->events.count, 2);
    cr_expect(pair->events.items[0].value == 1000 && pair->events.items[1].value == 1);
    tell(pair, blast_at(0, 0, 0, 5, 1), NULL);
}

Test(bodies_blast, a_refused_blast_leaves_the_hash_and_the_edits_as_they_were) {
    refuse_blasts(NULL);
#ifdef WITH_VULKAN
    refuse_blasts(usual_device(false));
#endif
}

Test(bodies_blast, edits_since_the_last_step_count) {
    world *one = world_from("bodies: {list: [{position: [0, 90, 0], enabled: false, " BALL "}]}");
    tell(one, edit_of(0), "{position: [3, 0, 0], enabled: true, " CRATE "}");
    tell(one, blast_at(0, 0.25f, 0.25f, 4, 2), NULL);
    expect_triple(body_of(one, 0).velocity, 2, 0, 0, 1e-5);
    expect_triple(body_of(one, 0).spin, 0, 2 * 0.25 * 6, -2 * 0.25 * 6, 1e-5);
    tell(one, edit_of(0),
         "{mass: 4, rotation_locks: [z], velocity: [0, 0, 0], angular_velocity: [0, 0, 0]}");
    tell(one, blast_at(0, 0.25f, 0.25f, 4, 2), NULL);
    expect_triple(body_of(one, 0).spin, 0, 0.75, 0, 1e-5);
    tell(one, edit_of(0), "{enabled: false}");
    tell(one, blast_at(0, 0, 0, 4, 2), NULL);
    expect_triple(body_of(one, 0).velocity, 0.5, 0, 0, 1e-5);
}

Test(bodies_blast, a_blast_takes_no_time_and_leaves_a_queued_force_to_the_next_step) {
    world *one =
        world_from("bodies: {gravity: [0, 0, 0], list: [{position: [3, 0, 0], " CRATE "}]}");
    tell(one, edit_of(0), "{force: [0, 20, 0], torque: [0, 0, 10]}");
    tell(one, edit_of(0), "{force: [0, 40, 0]}");
    tell(one, blast_at(0, 0, 0, 4, 2), NULL);
    expect_triple(body_of(one, 0).position, 3, 0, 0, 0);
    expect_triple(body_of(one, 0).velocity, 2, 0, 0, 1e-5);
    stepped(one, 5);
    expect_triple(body_of(one, 0).velocity, 2, 1, 0, 1e-5);
    expect_triple(body_of(one, 0).spin, 0, 0, 1, 1e-5);
}

Test(bodies_blast, static_shapes_shield_only_when_asked_and_a_floor_does_not) {
    world *yard = world_from(
        "bodies: {list: [{position: [4, 0.5, 0], asleep: true, " CRATE
        "}, {position: [-4, 0.5, 0], " CRATE "},"
        "{position: [0, 0.5, 4], " CRATE "}, {position: [0, 0.5, -4], " CRATE "}, " FLOOR ","
        "{type: static, position: [2, 0, 0], shapes: [{kind: box, half_extents: [0.1, 1, 1]}]},"
        "{type: static, position: [0, 0, 2], " BALL "},"
        "{type: static, position: [0, 0, -2], shapes: [{kind: sphere, radius: 1, sensor: true}]},"
        "{type: static, position: [-6, 0, 0], " CRATE "}, {position: [-2, 0, 0], " CRATE "}]}");
    tell(yard, blast_at(0, 0, 0, 5, 1), "{shielding: true}");
    cr_expect_not(body_of(yard, 0).awake);
    expect_triple(body_of(yard, 1).velocity, -1, 0, 0, 1e-5);
    expect_triple(body_of(yard, 2).velocity, 0, 0, 0, 0);
    expect_triple(body_of(yard, 3).velocity, 0, 0, -1, 1e-5);
    tell(yard, blast_at(0, 0, 0, 5, 1), NULL);
    expect_triple(body_of(yard, 0).velocity, 1, 0, 0, 1e-5);
    tell(yard, removal(6), NULL);
    tell(yard, blast_at(0, 0, 0, 5, 1), "{shielding: true}");
    expect_triple(body_of(yard, 2).velocity, 0, 0, 2, 1e-5);
}
