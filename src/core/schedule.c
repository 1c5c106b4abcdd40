/* When a plan's dispatches run: its orders, and the tasks of a stretch of substeps. */
#include "core/plan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void plan_append(plan *target, const dispatch *call) {
    dispatch *all = target->trouble.code ? NULL
                                         : grow(target->dispatches, target->dispatch_count,
                                                sizeof *all, &target->trouble);
    if (!all)
        return;
    target->dispatches = all;
    all[target->dispatch_count++] = *call;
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
        plan_append(target, &order);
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
        const dispatch *order = &target->dispatches[i];
        const uint32_t length = order->timing == RUNS_DURING ? order->during.length : 0;
        if (order->during.first + length > plan_part_substeps(target, order->part, substeps))
            target->dispatches[kept++] = *order;
    }
    target->dispatch_count = kept;
}

void plan_copy_orders(plan *target, const plan *source) {
    target->dispatch_count = target->standing_count;
    for (size_t i = source->standing_count; i < source->dispatch_count; i++)
        plan_append(target, &source->dispatches[i]);
}

double plan_mean_work(const plan *source) {
    double always = 1, ordered = 0, end = 1;
    for (size_t i = 0; i < source->dispatch_count; i++) {
        const dispatch *call = &source->dispatches[i];
        const double pace =
            source->part_count ? (double)source->substep / (double)source->parts[call->part].substep
                               : 1;
        always += call->timing == RUNS_ALWAYS ? pace * call->count / call->period : 0;
        ordered += (double)call->count * call->during.length;
        end = fmax(end, (call->during.first + call->during.length) / pace);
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

/* The substeps that each part has done. */
typedef struct {
    uint32_t of[PLAN_MAX_PARTS];
} moment;

static moment moment_after(const plan *source, uint32_t substeps) {
    moment made = {{substeps}};
    for (size_t part = 0; part < source->part_count; part++)
        made.of[part] = plan_part_substeps(source, part, substeps);
    return made;
}

/* Those due `now`, unless they were `earlier` too. */
static void add_orders(task_list *list, const plan *source, const moment *earlier,
                       const moment *now) {
    for (size_t i = source->standing_count; i < source->dispatch_count; i++) {
        const dispatch *order = &source->dispatches[i];
        const uint32_t due = order->during.first;
        if (order->timing == RUNS_BEFORE && due == now->of[order->part] &&
            (!earlier || due != earlier->of[order->part]))
            add_task(list, i, due);
    }
}

static bool runs_in(const dispatch *call, uint32_t substep) {
    if (call->timing == RUNS_ALWAYS)
        return substep % call->period == 0;
    return call->timing == RUNS_DURING && substep - call->during.first < call->during.length;
}

static void add_substeps(task_list *list, const plan *source, uint32_t first, uint32_t substeps) {
    moment now = moment_after(source, first);
    add_orders(list, source, NULL, &now);
    for (uint32_t substep = first; substep < first + substeps; substep++) {
        const moment next = moment_after(source, substep + 1);
        for (size_t i = 0; i < source->dispatch_count; i++) {
            const dispatch *call = &source->dispatches[i];
            if (next.of[call->part] > now.of[call->part] && runs_in(call, now.of[call->part]))
                add_task(list, i, now.of[call->part]);
        }
        add_orders(list, source, &now, &next);
        now = next;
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
