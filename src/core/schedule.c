/* When a plan's dispatches run: its orders, and the tasks of a stretch of substeps. */
#include "core/plan.h"

#include <stdlib.h>
#include <string.h>

static bool append(plan *target, const dispatch *order) {
    dispatch *all = grow(target->dispatches, target->dispatch_count, sizeof *all, &target->trouble);
    if (!all)
        return false;
    target->dispatches = all;
    all[target->dispatch_count++] = *order;
    return true;
}

static void add_order(plan *target, dispatch wanted, const void *arguments) {
    if (target->trouble.code || !wanted.count || !wanted.during.length)
        return;
    for (size_t i = 0; i < target->standing_count; i++) {
        dispatch order = target->dispatches[i];
        if (order.timing != RUNS_ON_ORDER || order.count < wanted.count ||
            strcmp(order.stage->name, wanted.stage->name) != 0)
            continue;
        order.count = wanted.count;
        order.timing = wanted.timing;
        order.during = wanted.during;
        memcpy(order.arguments, arguments, order.stage->argument_bytes);
        append(target, &order);
        return;
    }
    failure_set(&target->trouble, FAILURE_INTERNAL, "%s has no standby for %u elements",
                wanted.stage->name, wanted.count);
}

void plan_order(plan *target, const stage *ordered, uint32_t count, const void *arguments,
                uint32_t substep) {
    add_order(target, (dispatch){ordered, count, .timing = RUNS_BEFORE, .during = {substep, 1}},
              arguments);
}

void plan_order_during(plan *target, const stage *ordered, uint32_t count, const void *arguments,
                       substep_range during) {
    add_order(target, (dispatch){ordered, count, .timing = RUNS_DURING, .during = during},
              arguments);
}

void plan_retire(plan *target, uint32_t substeps) {
    size_t kept = target->standing_count;
    for (size_t i = kept; i < target->dispatch_count; i++) {
        const substep_range during = target->dispatches[i].during;
        const bool in_substeps = target->dispatches[i].timing == RUNS_DURING;
        if (during.first + (in_substeps ? during.length : 0) > substeps)
            target->dispatches[kept++] = target->dispatches[i];
    }
    target->dispatch_count = kept;
}

void plan_copy_orders(plan *target, const plan *source) {
    target->dispatch_count = target->standing_count;
    for (size_t i = source->standing_count; i < source->dispatch_count; i++)
        if (!append(target, &source->dispatches[i]))
            return;
}

double plan_mean_work(const plan *source) {
    double always = 1, ordered = 0;
    uint32_t end = 1;
    for (size_t i = 0; i < source->dispatch_count; i++) {
        const dispatch *call = &source->dispatches[i];
        always += call->timing == RUNS_ALWAYS ? (double)call->count / call->period : 0;
        ordered += (double)call->count * call->during.length;
        if (call->during.first + call->during.length > end)
            end = call->during.first + call->during.length;
    }
    return always + ordered / end;
}

/* With no `items`, it only counts. */
typedef struct {
    task *items;
    size_t count;
} task_list;

static void add_task(task_list *list, size_t index, uint32_t substep) {
    if (list->items)
        list->items[list->count] = (task){(uint32_t)index, substep};
    list->count++;
}

static void add_orders_before(task_list *list, const plan *source, uint32_t substep) {
    for (size_t i = source->standing_count; i < source->dispatch_count; i++)
        if (source->dispatches[i].timing == RUNS_BEFORE &&
            source->dispatches[i].during.first == substep)
            add_task(list, i, substep);
}

static bool runs_in(const dispatch *call, uint32_t substep) {
    if (call->timing == RUNS_ALWAYS)
        return substep % call->period == 0;
    return call->timing == RUNS_DURING && substep - call->during.first < call->during.length;
}

static void add_substeps(task_list *list, const plan *source, uint32_t first, uint32_t substeps) {
    add_orders_before(list, source, first);
    for (uint32_t substep = first; substep < first + substeps; substep++) {
        for (size_t i = 0; i < source->dispatch_count; i++)
            if (runs_in(&source->dispatches[i], substep))
                add_task(list, i, substep);
        add_orders_before(list, source, substep + 1);
    }
}

task *plan_tasks(const plan *source, uint32_t first, uint32_t substeps, size_t *count,
                 failure *why) {
    task_list list = {0};
    add_substeps(&list, source, first, substeps);
    list = (task_list){allocate(list.count, sizeof(task), why), 0};
    if (list.items)
        add_substeps(&list, source, first, substeps);
    *count = list.count;
    return list.items;
}
