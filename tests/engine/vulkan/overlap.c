/* Batches that are sent before earlier ones have come back give what `ref` gives. */
#include "tests/support/random_play.h"

static void expect_same_run(world *actual, world *expected) {
    failure why;
    cr_assert(world_settle(actual, &why) && world_fetch(actual, LANE_STATE, &why), "%s",
              why.message);
    cr_assert_eq(actual->substep, expected->substep);
    cr_assert_eq(world_hash(actual), world_hash(expected), "substep %u", actual->substep);
    cr_assert_eq(actual->events.count, expected->events.count);
    for (size_t i = 0; i < actual->events.count; i++)
        cr_expect_arr_eq(&actual->events.items[i], &expected->events.items[i], sizeof(event));
}

Test(overlap, the_next_batch_is_recorded_while_one_runs_and_no_event_is_lost) {
    const scene *source = scene_from_text(small_scene);
    world *expected = stepped(world_from("%s", small_scene), source->substeps);
    cr_assert_geq(expected->events.count, 3);
    world *actual = world_with(source, (world_options){usual_device(false), .batch = 7});
    expect_same_run(stepped(actual, source->substeps), expected);
}

static const char coupled[] =
    "lab: {cells: [32, 16], objects: [{material: firecracker, temperature: 700,\n"
    "      disc: {center: [0.3, 0.1], radius: 0.1}}]}\n"
    "fireball: {cells: [16, 12], fuel: [{center: [2, 1], radius: 0.5, particles: 200}]}\n"
    "couple: [{from: lab, to: fireball, radius: 0.3, offset: [2, 1, 0], scale: [0, 0, 0]}]";

Test(overlap, steps_that_are_not_waited_for_couple_systems_at_the_same_ticks) {
    enum { TURNS = 48 };
    failure why;
    world *expected = world_from("%s", coupled);
    world *actual = world_with(expected->scene, (world_options){usual_device(false), .batch = 2});
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        const uint32_t substeps = turn * 7 % 15;
        if (substeps)
            stepped(expected, substeps);
        cr_assert(world_send(actual, substeps, &why), "%s", why.message);
        if (turn % 4 == 3)
            expect_same_run(actual, expected);
    }
    cr_expect_gt(expected->parts[1]->events.count, 0, "a blast should have lit the fuel");
}

Test(overlap, a_world_that_is_not_settled_takes_no_other_job) {
    failure why;
    world *running =
        world_with(scene_from_text(small_scene), (world_options){.device = usual_device(false)});
    cr_assert(world_send(running, 0, &why));
    cr_expect_not(world_fetch(running, LANE_STATE, &why));
    cr_expect_eq(why.code, FAILURE_INTERNAL);
}
