/* Lists and their compaction, on `ref` and on a device, against a plain loop. */
#include "tests/support/support.h"

#include "core/list.h"
#include "core/numeric.h"

#include <stdlib.h>

enum { ROOM = 40000, UNTOUCHED = 0xff };

static void release_plan(void *thing) {
    plan_release(thing);
    free(thing);
}

static void release_backend(void *thing) {
    ((backend *)thing)->destroy(thing);
}

static plan *compacting_plan(uint32_t live, uint32_t capacity) {
    plan *made = kept(calloc(1, sizeof *made), release_plan);
    const compaction request = {plan_add_extent(made, "live", LANE_STATE, live),
                                plan_add_lane(made, "wanted", LANE_STATE, LANE_UINT, ROOM, 1),
                                plan_add_extent(made, "made", LANE_STATE, 0),
                                plan_add_lane(made, "origins", LANE_STATE, LANE_STRUCT,
                                              capacity * WORDS_OF(list_origin), 1),
                                .fault = plan_add_fault(made, "origins", "the list is full")};
    plan_add_compaction(made, request);
    cr_assert_eq(made->trouble.code, FAILURE_NONE, "%s", made->trouble.message);
    uint32_t *wanted = request.wanted->data;
    /* Whole work groups ask for nothing, and so do most elements of the others. */
    for (uint32_t i = 0; i < ROOM; i++)
        wanted[i] = i / 300 % 2 ? 0 : (uint32_t)(setup_random(live, i, 0) * 6) % 4 * (i % 3 != 1);
    memset(request.origins->data, UNTOUCHED, lane_bytes(request.origins));
    return made;
}

static void compact_on(gpu_device *device, plan *target) {
    failure why;
    backend *runner = device
                          ? gpu_backend_create(device, target, MATH_EXACT, NULL, &why)
                          : ref_backend_create(target, (ref_options){3, .divide_all = true}, &why);
    cr_assert_not_null(runner, "%s", why.message);
    kept(runner, release_backend);
    const lane_set all = plan_select(target, LANE_ANY_KIND);
    job work = {.upload = all, .download = all};
    work.tasks = kept(schedule_tasks(&(schedule){target, {&(queue){0}}}, (substep_range){0, 1},
                                     &work.task_count, &why),
                      free);
    cr_assert(runner->execute(runner, &work, &why), "%s", why.message);
}

static void check_compaction(gpu_device *device, uint32_t live, uint32_t capacity) {
    plan *toy = compacting_plan(live, capacity);
    compact_on(device, toy);
    const uint32_t *wanted = plan_values(toy, "wanted", 0);
    const list_origin *origins = plan_values(toy, "origins", 0);
    uint32_t next = 0, wrong = 0;
    for (uint32_t element = 0; element < live; element++)
        for (uint32_t rank = 0; rank < wanted[element]; rank++, next++)
            wrong +=
                next < capacity && (origins[next].element != element || origins[next].rank != rank);
    for (uint32_t rest = next; rest < capacity; rest++)
        wrong += origins[rest].element != UINT32_MAX;
    cr_expect_eq(wrong, 0, "%u live", live);
    const list_extent expected = extent_of(next < capacity ? next : capacity);
    cr_expect_arr_eq(plan_values(toy, "made", 0), &expected, sizeof expected, "%u live", live);
    failure why;
    cr_expect_eq(faults_check(toy, &why), next <= capacity, "%u live", live);
}

static void check_sizes(gpu_device *device) {
    const uint32_t sizes[] = {0, 1, GROUP_SIZE, GROUP_SIZE + 1, 1000, ROOM};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        check_compaction(device, sizes[i], ROOM);
    check_compaction(device, 1000, 100);
}

Test(list, a_compaction_keeps_the_order_and_reports_overflow) {
    check_sizes(NULL);
}

#ifdef WITH_VULKAN
Test(list, a_device_compacts_alike_and_the_validation_layer_agrees) {
    check_sizes(usual_device(true));
}
#endif

Test(list, a_dispatch_is_counted_only_by_an_extent_that_it_reads) {
    plan *toy = compacting_plan(1, 1);
    const lane *live = plan_find_lane(toy, "live"), *made = plan_find_lane(toy, "made");
    plan_add_list_dispatch(
        toy, "made",
        (dispatch_request){
            common_scan_stage(), 1, 1, &(compact_params){0},
            .bind = {{"live", live}, {"made", made}, {"starts", plan_find_lane(toy, "wanted")}}});
    expect_text(toy->trouble.message, "common.scan reads no extent made");
}
