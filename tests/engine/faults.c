/* A value out of range is clamped with an event, or, where only damaged state can have put it
 * there, stops the run with substep and lane. Each back end does the same. */
#include "tests/support/support.h"

#include "systems/lab/layout.h"

#include <math.h>

#ifdef WITH_VULKAN
enum { BACKENDS = 2 };
#else
enum { BACKENDS = 1 };
#endif

enum { WITH_AIR = 2 * LAB_AIR_PERIOD, WITHOUT_AIR = WITH_AIR + 1, FURTHER_SUBSTEPS = 20 };

static const char *const backend_names[] = {"ref", "vulkan"};

static const float wild_values[] = {NAN, INFINITY, -INFINITY, 1e30f};

/* Sets every value of a lane before `substep`, which is early in a long batch. */
static world *spoiled_world(int side, uint32_t substep, const char *lane_name, float value) {
    world *running = world_with(scene_from_text(small_scene),
                                (world_options){side ? usual_device(false) : NULL,
                                                .ref = {.threads = 1}, .batch = FURTHER_SUBSTEPS});
    failure why;
    cr_assert(world_advance(running, substep, LANE_STATE, &why), "%s", why.message);
    const lane *spoiled = plan_find_lane(&running->plan, lane_name);
    cr_assert_not_null(spoiled, "%s", lane_name);
    for (uint32_t i = 0; i < spoiled->count; i++)
        ((float *)spoiled->data)[i] = value;
    queue_upload(&running->queue, spoiled->data, lane_bytes(spoiled));
    return running;
}

static void expect_clamp(uint32_t substep, const char *spoiled, float limit) {
    for (int side = 0; side < BACKENDS; side++)
        for (size_t i = 0; i < COUNT_OF(wild_values); i++) {
            world *running = spoiled_world(side, substep, spoiled, wild_values[i]);
            failure why;
            cr_assert(world_advance(running, FURTHER_SUBSTEPS, LANE_STATE, &why), "%s",
                      why.message);
            int found = 0;
            for (size_t k = 0; k < running->events.count; k++) {
                const event *next = &running->events.items[k];
                found += next->kind == LAB_CLAMPED_EVENT && next->time == substep + 1 &&
                         next->value == limit;
            }
            cr_expect_eq(found, 1, "%g on %s", (double)wild_values[i], backend_names[side]);
        }
}

Test(faults, a_wild_velocity_is_clamped_in_its_own_substep) {
    expect_clamp(WITHOUT_AIR, "lab.velocity", LAB_SPEED_LIMIT);
}

Test(faults, a_wild_deformation_is_clamped_in_its_own_substep) {
    expect_clamp(WITHOUT_AIR, "lab.deformation", LAB_SPEED_LIMIT);
}

Test(faults, a_wild_wind_is_clamped_in_its_own_substep) {
    expect_clamp(WITH_AIR, "air.velocity", AIR_SPEED_LIMIT);
}

Test(faults, a_wild_temperature_stops_the_run_in_its_own_substep) {
    for (int side = 0; side < BACKENDS; side++)
        for (size_t i = 0; i < COUNT_OF(wild_values); i++) {
            world *running = spoiled_world(side, WITHOUT_AIR, "lab.temperature", wild_values[i]);
            failure why;
            cr_assert_not(world_advance(running, FURTHER_SUBSTEPS, LANE_STATE, &why));
            cr_expect_eq(why.code, FAILURE_FAULT);
            expect_text(why.message, formatted("substep %d, lane lab.temperature:", WITHOUT_AIR));
        }
}

Test(faults, a_clamp_is_reported_alike_whatever_the_back_end_and_the_batch) {
    write_scratch("fall.yaml",
                  "duration: 0.1\nlab:\n  cells: [16, 256]\n  gravity: [0, -10000]\n"
                  "  objects: [{material: solid, disc: {center: [0.25, 8], radius: 0.1}}]\n");
    const command_result first = shell("brisance run fall.yaml --batch 1 --json");
    expect_status(first, 0);
    const json_t *report = parsed(first.out), *events = json_object_get(report, "events");
    /* It gains 16.7 m/s a substep, so the 17th is the first to find it over 256 m/s. */
    cr_expect_str_eq(json_string_value(json_object_get(json_array_get(events, 0), "kind")),
                     "clamped");
    cr_expect_eq(json_integer_value(json_object_get(json_array_get(events, 0), "substep")), 17);
    for (int side = 0; side < BACKENDS; side++) {
        const command_result batched =
            shell("brisance run fall.yaml --batch 50 --json --backend %s", backend_names[side]);
        expect_status(batched, 0);
        const json_t *other = parsed(batched.out);
        cr_expect(json_equal(json_object_get(other, "events"), events));
        cr_expect(json_equal(json_object_get(other, "hash"), json_object_get(report, "hash")));
    }
}
