#include "tests/support/support.h"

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

static void release_queue(void *thing) {
    queue_release(thing);
    free(thing);
}

static queue *queue_of(const plan *source) {
    queue *made = kept(calloc(1, sizeof *made), release_queue);
    made->plan = source;
    return made;
}

/* Each task as "substep:count". */
static const char *tasks_of(const queue *source, uint32_t first, uint32_t substeps) {
    failure why;
    size_t count = 0;
    const task *tasks = kept(schedule_tasks(&(schedule){source->plan, {source}},
                                            (substep_range){first, substeps}, &count, &why),
                             free);
    const char *listed = "";
    for (size_t i = 0; i < count; i++)
        listed = formatted("%s%s%u:%u", listed, i ? " " : "", tasks[i].substep, tasks[i].count);
    return listed;
}

Test(plan, a_dispatch_runs_in_the_multiples_of_its_period) {
    plan *toy = toy_plan();
    plan_add_dispatch(toy,
                      (dispatch_request){toy_mix_stage(), 1, 3, .arguments = &(fill_params){0}});
    add_mix(toy, 0, NULL, NULL);
    cr_expect_str_eq(tasks_of(queue_of(toy), 3, 4), "3:1 3:5 4:5 5:5 6:1 6:5");
}

static plan *plan_with_template(void) {
    plan *toy = toy_plan();
    plan_add_template(toy, (dispatch_request){toy_mix_stage(), .count = COUNT});
    return toy;
}

Test(queue, a_one_shot_with_a_range_runs_only_in_it) {
    queue *toy = queue_of(plan_with_template());
    queue_add_during(toy, toy_mix_stage(), COUNT, &(fill_params){0}, (substep_range){2, 2});
    cr_expect_str_eq(tasks_of(toy, 0, 9), "2:5 3:5");
    cr_expect_eq(schedule_mean_work(&(schedule){toy->plan, {toy}}), 1 + COUNT / 2.0);
    queue_retire(toy, 3);
    cr_expect_str_eq(tasks_of(toy, 3, 9), "3:5");
    queue_retire(toy, 4);
    cr_expect_eq(toy->count, 0);
}

Test(queue, one_shots_run_once_by_substep_and_then_as_they_came) {
    plan *both = plan_with_template();
    add_mix(both, 1, NULL, NULL);
    queue *toy = queue_of(both);
    const uint32_t due[] = {2, 0, 2, 3};
    for (uint32_t i = 0; i < COUNT_OF(due); i++)
        queue_add(toy, toy_mix_stage(), i + 1, &(fill_params){0}, due[i]);
    cr_expect_str_eq(tasks_of(toy, 0, 0), "0:2");
    cr_expect_str_eq(tasks_of(toy, 0, 2), "0:2 0:5 1:5 2:1 2:3");
    queue_retire(toy, 2);
    cr_expect_str_eq(tasks_of(toy, 2, 1), "2:5 3:4");
}

Test(queue, a_one_shot_needs_a_template_that_is_large_enough) {
    queue *toy = queue_of(plan_with_template());
    queue_add(toy, toy_mix_stage(), COUNT + 1, &(fill_params){0}, 0);
    expect_text(toy->trouble.message, "no template");
    cr_expect_eq(toy->count, 0);
}

Test(queue, uploads_cover_every_edit_and_never_overlap) {
    enum { WORDS = 4000, EDITS = 300 };
    plan *wide = toy_plan();
    const lane *words = plan_add_lane(wide, "words", LANE_STATE, LANE_UINT, WORDS, 1);
    queue *toy = queue_of(wide);
    for (uint32_t edit = 0; edit < EDITS; edit++) {
        *QUEUE_EDIT(toy, uint32_t, "words", edit * edit * 37 % WORDS) = 1;
        uint32_t times[WORDS] = {0};
        for (const lane_range *next = toy->edited; next < toy->edited + toy->edited_count; next++)
            for (size_t byte = next->begin; byte < next->end; byte += sizeof(uint32_t))
                times[byte / sizeof(uint32_t)]++;
        size_t wrong = 0;
        for (size_t i = 0; i < WORDS; i++)
            wrong += times[i] > 1 || times[i] < ((const uint32_t *)words->data)[i];
        cr_assert_eq(wrong, 0, "after edit %u", edit);
    }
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
