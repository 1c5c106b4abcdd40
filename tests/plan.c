#include "support.h"

#include "core/common_stages.h"

#include <stdlib.h>

enum { COUNT = 5 };

#define TOY_MIX(SLOT)                  \
    SLOT(0, READ, float, other_source) \
    SLOT(1, UPDATE, float, target)
DECLARE_STAGE(toy, mix, fill_params, TOY_MIX)

static void release_plan(void *thing) {
    plan_release(thing);
    free(thing);
}

/* A plan with the lanes that toy.mix binds by name. */
static plan *toy_plan(void) {
    plan *made = kept(calloc(1, sizeof *made), release_plan);
    plan_add_lane(made, "toy.target", LANE_STATE, LANE_FLOAT, COUNT, 2);
    plan_add_lane(made, "other.source", LANE_CONSTANT, LANE_FLOAT, COUNT, 1);
    return made;
}

static void add_mix(plan *target, uint32_t period, const char *slot, const lane *bound) {
    plan_add_dispatch(target, (dispatch_request){toy_mix_stage(), COUNT, period, &(fill_params){0},
                                                 .bind = {{slot, bound}}});
}

static void expect_trouble(const plan *source, const char *cause) {
    failure why;
    cr_assert_not(plan_check(source, &why), "expected: %s", cause);
    cr_expect_eq(why.code, FAILURE_INTERNAL);
    expect_text(why.message, cause);
    cr_expect_eq(source->dispatch_count, 0);
}

Test(plan, a_slot_takes_the_lane_of_its_name_unless_another_is_bound) {
    plan *toy = toy_plan();
    add_mix(toy, 1, NULL, NULL);
    add_mix(toy, 1, "target", plan_add_lane(toy, "spare", LANE_TRANSIENT, LANE_FLOAT, COUNT, 1));
    cr_assert_eq(toy->dispatch_count, 2, "%s", toy->trouble.message);
    cr_expect_str_eq(toy->lanes[toy->dispatches[0].lanes[0]].name, "other.source");
    cr_expect_str_eq(toy->lanes[toy->dispatches[0].lanes[1]].name, "toy.target");
    cr_expect_str_eq(toy->lanes[toy->dispatches[1].lanes[1]].name, "spare");
}

Test(plan, a_slot_with_no_lane_is_refused) {
    plan *empty = kept(calloc(1, sizeof *empty), release_plan);
    add_mix(empty, 1, NULL, NULL);
    expect_trouble(empty, "toy.mix: no fitting lane for slot other_source");
}

Test(plan, a_lane_of_another_type_is_refused) {
    plan *toy = toy_plan();
    add_mix(toy, 1, "target", plan_add_lane(toy, "whole", LANE_STATE, LANE_INT, COUNT, 1));
    expect_trouble(toy, "slot target");
}

Test(plan, a_constant_lane_may_not_be_written) {
    plan *toy = toy_plan();
    add_mix(toy, 1, "target", plan_add_lane(toy, "fixed", LANE_CONSTANT, LANE_FLOAT, COUNT, 1));
    expect_trouble(toy, "slot target");
}

Test(plan, one_lane_may_not_fill_two_slots) {
    plan *toy = toy_plan();
    add_mix(toy, 1, "other_source", plan_find_lane(toy, "toy.target"));
    expect_trouble(toy, "slot target");
}

Test(plan, binding_a_slot_that_the_stage_lacks_is_refused) {
    plan *toy = toy_plan();
    add_mix(toy, 1, "tagret", plan_add_lane(toy, "spare", LANE_STATE, LANE_FLOAT, COUNT, 1));
    expect_trouble(toy, "toy.mix has no slot tagret");
}

Test(plan, the_first_trouble_is_kept_and_later_calls_do_nothing) {
    plan *toy = toy_plan();
    cr_expect_null(plan_add_lane(toy, "toy.target", LANE_STATE, LANE_FLOAT, COUNT, 1));
    cr_expect_null(plan_add_lane(toy, "fine", LANE_STATE, LANE_FLOAT, COUNT, 1));
    plan_add_clear(toy, NULL, 1);
    add_mix(toy, 1, NULL, NULL);
    for (int i = 0; i <= PLAN_MAX_FAULTS; i++)
        plan_add_fault(toy, "toy.target", "a cause");
    expect_trouble(toy, "lane toy.target cannot be declared");
}

Test(plan, a_dispatch_runs_in_the_multiples_of_its_period) {
    plan *toy = toy_plan();
    add_mix(toy, 3, NULL, NULL);
    add_mix(toy, 0, NULL, NULL);
    failure why;
    size_t count = 0;
    const task *tasks = kept(plan_tasks(toy, 3, 4, &count, &why), free);
    const task expected[] = {{0, 3}, {1, 3}, {1, 4}, {1, 5}, {0, 6}, {1, 6}};
    cr_assert_eq(count, COUNT_OF(expected));
    cr_expect_arr_eq(tasks, expected, sizeof expected);
}

static plan *plan_with_standby(void) {
    plan *toy = toy_plan();
    plan_add_standby(toy, (dispatch_request){toy_mix_stage(), .count = COUNT});
    return toy;
}

#define expect_tasks(source, first, substeps, ...)                                         \
    do {                                                                                   \
        failure why;                                                                       \
        size_t count = 0;                                                                  \
        const task *tasks = kept(plan_tasks(source, first, substeps, &count, &why), free); \
        const task expected[] = {__VA_ARGS__};                                             \
        cr_assert_eq(count, COUNT_OF(expected));                                           \
        cr_expect_arr_eq(tasks, expected, sizeof expected);                                \
    } while (0)

Test(plan, an_order_with_a_range_runs_only_in_it) {
    plan *toy = plan_with_standby();
    plan_order_during(toy, toy_mix_stage(), COUNT, &(fill_params){0}, (substep_range){2, 2});
    expect_tasks(toy, 0, 9, {1, 2}, {1, 3});
    cr_expect_eq(plan_mean_work(toy), 1 + COUNT / 2.0);
    plan_retire(toy, 3);
    expect_tasks(toy, 3, 9, {1, 3});
    plan_retire(toy, 4);
    cr_expect_eq(toy->dispatch_count, 1);
}

Test(plan, orders_run_once_by_substep_and_then_as_they_came) {
    plan *toy = plan_with_standby();
    plan_add_dispatch(toy,
                      (dispatch_request){toy_mix_stage(), COUNT, .arguments = &(fill_params){0}});
    const uint32_t due[] = {2, 0, 2, 3};
    for (size_t i = 0; i < COUNT_OF(due); i++)
        plan_order(toy, toy_mix_stage(), 1, &(fill_params){0}, due[i]);
    expect_tasks(toy, 0, 0, {3, 0});
    expect_tasks(toy, 0, 2, {3, 0}, {1, 0}, {1, 1}, {2, 2}, {4, 2});
    plan_retire(toy, 2);
    expect_tasks(toy, 2, 1, {1, 2}, {2, 3});
}

Test(plan, an_order_needs_a_standby_that_is_large_enough) {
    plan *toy = plan_with_standby();
    plan_order(toy, toy_mix_stage(), COUNT + 1, &(fill_params){0}, 0);
    expect_text(toy->trouble.message, "no standby");
    cr_expect_eq(toy->dispatch_count, 1);
}

Test(plan, a_lanes_hash_covers_each_value_and_no_padding) {
    const lane *target = plan_find_lane(toy_plan(), "toy.target");
    const uint64_t empty = lane_hash(target);
    float *values = target->data;
    for (size_t i = 0; i < lane_bytes(target) / sizeof *values; i++) {
        values[i] = 1;
        const bool is_padding = i % PLANE_STRIDE(COUNT) >= COUNT;
        cr_expect_eq(lane_hash(target) == empty, is_padding, "word %zu", i);
        values[i] = 0;
    }
}
