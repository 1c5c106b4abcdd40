#include "core/form.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool run_has(dispatch_run run, size_t index, const stage *declared) {
    return index < run.length && strcmp(run.first[index].stage->name, declared->name) == 0;
}

const lane *run_lane(const tuned_form *source, dispatch_run run, const char *slot) {
    for (const dispatch *call = run.first; call < run.first + run.length; call++)
        for (size_t i = 0; i < call->stage->slot_count; i++)
            if (strcmp(call->stage->slots[i].name, slot) == 0)
                return &source->plan.lanes[call->lanes[i]];
    return NULL;
}

lane *form_add_lane(tuned_form *target, lane_type type, uint32_t count) {
    char name[LANE_NAME_SIZE];
    snprintf(name, sizeof name, "private.%zu", target->plan.lane_count);
    return plan_add_lane(&target->plan, name, LANE_TRANSIENT, type, count, 1);
}

bool run_is_disturbed(const tuned_form *source, dispatch_run run, const dispatch *reader) {
    const plan *plain = source->plain;
    for (size_t i = 0; i < plain->dispatch_count; i++) {
        const dispatch *other = &plain->dispatches[i];
        if (!other->period || (other >= run.first && other < run.first + run.length))
            continue;
        const lane_set written = plan_touched(plain, &(task){.dispatch = (uint32_t)i}, 1, true);
        for (size_t slot = 0; slot < reader->stage->slot_count; slot++)
            if (reader->stage->slots[slot].access == ACCESS_READ &&
                lane_set_has(&written, reader->lanes[slot]))
                return true;
    }
    return false;
}

void form_add_dispatch(tuned_form *target, dispatch_run run, turn_condition when,
                       dispatch_request request) {
    plan *own = &target->plan;
    const size_t count = own->dispatch_count - target->plain->dispatch_count;
    turn_condition *all =
        own->trouble.code ? NULL : grow(target->conditions, count, sizeof *all, &own->trouble);
    if (!all)
        return;
    target->conditions = all;
    all[count] = when;
    const lane *lanes[STAGE_MAX_SLOTS];
    for (size_t i = 0; i < request.stage->slot_count; i++)
        lanes[i] = run_lane(target, run, request.stage->slots[i].name);
    request.period = run.first->period * (request.period ? request.period : 1);
    plan_add_bound_dispatch(own, request, lanes);
}

void form_keep_dispatch(tuned_form *target, turn_condition when, const dispatch *call) {
    form_add_dispatch(target, (dispatch_run){call, 1}, when,
                      (dispatch_request){call->stage, call->count, .arguments = call->arguments});
    if (!target->plan.trouble.code)
        target->plan.dispatches[target->plan.dispatch_count - 1].extent_slot = call->extent_slot;
}

void form_keep_gated(tuned_form *target, const dispatch *call, const lane *gate) {
    form_keep_dispatch(target, ALWAYS, call);
    if (target->plan.trouble.code)
        return;
    dispatch *kept = &target->plan.dispatches[target->plan.dispatch_count - 1];
    kept->lanes[call->stage->slot_count] = (uint16_t)(gate - target->plan.lanes);
    kept->extent_slot = (uint8_t)(call->stage->slot_count + 1);
}

static dispatch_run run_from(const plan *plain, size_t first) {
    dispatch_run run = {&plain->dispatches[first], 0};
    while (first + run.length < plain->dispatch_count && run.first->period &&
           run.first[run.length].period == run.first->period &&
           run.first[run.length].part == run.first->part)
        run.length++;
    return run;
}

/* Returns how many dispatches the tuning stands for from that one on. */
static size_t try_tuning(tuned_form *made, const form_tuning *way, size_t first) {
    const size_t added = made->plan.dispatch_count;
    const size_t length = way->apply(made, run_from(made->plain, first));
    if (length) {
        made->substitutions[made->count++] =
            (substitution){way,
                           (uint32_t)first,
                           (uint32_t)length,
                           (uint32_t)added,
                           (uint32_t)(made->plan.dispatch_count - added),
                           true};
        made->starting_at[first] = (uint32_t)made->count;
    }
    return length;
}

static bool borrow_plan(tuned_form *made, failure *why) {
    const plan *plain = made->plain;
    for (size_t i = 0; i < plain->lane_count; i++) {
        made->plan.lanes[i] = plain->lanes[i];
        made->plan.lanes[i].allocation = NULL;
    }
    made->plan.lane_count = plain->lane_count;
    for (size_t i = 0; i < plain->dispatch_count; i++) {
        dispatch *all = grow(made->plan.dispatches, i, sizeof *all, why);
        if (!all)
            return false;
        made->plan.dispatches = all;
        all[made->plan.dispatch_count++] = plain->dispatches[i];
    }
    return true;
}

tuned_form *form_create(const plan *plain, const form_tuning *const *tables, const char *name,
                        bool on_device, failure *why) {
    tuned_form *made = allocate(1, sizeof *made, why);
    if (!made)
        return NULL;
    made->plain = plain;
    made->substitutions = allocate(plain->dispatch_count, sizeof(substitution), why);
    made->starting_at = allocate(plain->dispatch_count, sizeof(uint32_t), why);
    const bool good = made->substitutions && made->starting_at && borrow_plan(made, why);
    for (size_t first = 0; good && first < plain->dispatch_count;) {
        size_t length = 0;
        for (const form_tuning *way = tables[plain->dispatches[first].part];
             way && way->name && !length; way++)
            if (way->on_device == on_device && (!name || strcmp(name, way->name) == 0))
                length = try_tuning(made, way, first);
        first += length ? length : 1;
    }
    if (good && plan_check(&made->plan, why))
        return made;
    form_destroy(made);
    return NULL;
}

void form_destroy(tuned_form *target) {
    if (!target)
        return;
    plan_release(&target->plan);
    free(target->substitutions);
    free(target->conditions);
    free(target->starting_at);
    free(target);
}

lane_set form_private_lanes(const tuned_form *source) {
    lane_set own = {0};
    for (size_t i = source->plain->lane_count; i < source->plan.lane_count; i++)
        lane_set_add(&own, i);
    return own;
}

lane_set form_inner_lanes(const tuned_form *source) {
    const plan *plain = source->plain;
    lane_set inner = {0};
    for (const substitution *run = source->substitutions;
         run < source->substitutions + source->count; run++) {
        lane_set used[2] = {0};
        for (uint32_t i = 0; i < plain->dispatch_count; i++) {
            lane_set *side = &used[i - run->plain_first < run->plain_length];
            *side = lane_set_union(*side, plan_touched(plain, &(task){.dispatch = i}, 1, false));
        }
        for (size_t i = 0; i < plain->lane_count; i++)
            if (plain->lanes[i].kind == LANE_TRANSIENT && lane_set_has(&used[true], i) &&
                !lane_set_has(&used[false], i))
                lane_set_add(&inner, i);
    }
    return inner;
}
