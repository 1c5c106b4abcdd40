/* A run that leaves the range of its numbers stops, and names substep and lane, on each back end.
 */
#include "tests/support/support.h"

#include "formats/webp.h"
#include "systems/lab/layout.h"

#include <math.h>

#ifdef WITH_VULKAN
enum { BACKENDS = 2 };
#else
enum { BACKENDS = 1 };
#endif

enum { WITH_AIR = 2 * LAB_AIR_PERIOD, WITHOUT_AIR = WITH_AIR + 1, FURTHER_SUBSTEPS = 20 };

static const char *const backend_names[] = {"ref", "vulkan"};

/* Sets every value of a lane before `substep`. The fault comes early in a long batch. */
static const char *fault_after(gpu_device *device, uint32_t substep, const char *lane_name,
                               float value) {
    world *running =
        world_with(scene_from_text(small_scene),
                   (world_options){device, .ref = {.threads = 1}, .batch = FURTHER_SUBSTEPS});
    failure why;
    cr_assert(world_advance(running, substep, LANE_STATE, &why), "%s", why.message);
    const lane *spoiled = plan_find_lane(&running->plan, lane_name);
    cr_assert_not_null(spoiled, "%s", lane_name);
    for (uint32_t i = 0; i < spoiled->count; i++)
        ((float *)spoiled->data)[i] = value;
    queue_upload(&running->queue, spoiled->data, lane_bytes(spoiled));
    cr_assert_not(world_advance(running, FURTHER_SUBSTEPS, LANE_STATE, &why),
                  "%g in %s passed unnoticed", (double)value, lane_name);
    cr_expect_eq(why.code, FAILURE_FAULT);
    return formatted("%s", why.message);
}

static void expect_fault(uint32_t substep, const char *spoiled, const char *named) {
    const float values[] = {NAN, INFINITY, -INFINITY, 1e30f};
    for (int side = 0; side < BACKENDS; side++) {
        gpu_device *device = side ? usual_device(false) : NULL;
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            const char *message = fault_after(device, substep, spoiled, values[i]);
            cr_expect(strstr(message, formatted("substep %u, lane %s:", substep, named)),
                      "%g on %s: %s", (double)values[i], backend_names[side], message);
        }
    }
}

Test(faults, a_wild_velocity_stops_the_run_in_its_own_substep) {
    expect_fault(WITHOUT_AIR, "lab.velocity", "lab.grid");
}

Test(faults, a_wild_deformation_stops_the_run_in_its_own_substep) {
    expect_fault(WITHOUT_AIR, "lab.deformation", "lab.grid");
}

Test(faults, a_wild_wind_stops_the_run_in_its_own_substep) {
    expect_fault(WITH_AIR, "air.velocity", "air.velocity");
}

Test(faults, a_wild_temperature_stops_the_run_in_its_own_substep) {
    expect_fault(WITHOUT_AIR, "lab.temperature", "lab.temperature");
}

Test(faults, an_overflow_is_reported_alike_whatever_the_back_end_and_the_batch) {
    write_scratch("fall.yaml",
                  "lab:\n  cells: [16, 256]\n  gravity: [0, -10000]\n"
                  "  objects: [{material: solid, disc: {center: [0.25, 8], radius: 0.1}}]\n");
    const command_result first = shell("brisance run fall.yaml --batch 1 --json --out out");
    expect_status(first, 1);
    /* It gains 16.7 m/s a substep, so it first passes 256 m/s after 16. */
    const char *stop = strstr(first.err, "brisance: stopped in substep 16, lane lab.grid: ");
    cr_assert_not_null(stop, "%s", first.err);
    cr_expect(stop == first.err || !webp_is_available(), "%s", first.err);
    cr_expect_str_empty(first.out);
    cr_expect_not(os_is_file(scratch("out/events.json")));
    for (int side = 0; side < BACKENDS; side++) {
        const command_result batched =
            shell("brisance run fall.yaml --batch 50 --backend %s", backend_names[side]);
        expect_status(batched, 1);
        expect_text(batched.err, stop);
    }
}
