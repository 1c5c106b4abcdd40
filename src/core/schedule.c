#include "core/schedule.h"

#include <math.h>

static size_t system_count(const plan *source) {
    return source->part_count ? source->part_count : 1;
}

/* A part's substeps in one of the whole. */
static double pace_of(const plan *source, size_t part) {
    return source->part_count ? (double)source->substep / (double)source->parts[part].substep : 1;
}

double schedule_mean_work(const schedule *source) {
    const plan *whole = source->plan;
    double recurring = 1, once = 0, end = 1;
    for (const dispatch *call = whole->dispatches; call < whole->dispatches + whole->dispatch_count;
         call++)
        recurring += call->period ? pace_of(whole, call->part) * call->count / call->period : 0;
    for (size_t part = 0; part < system_count(whole); part++)
        for (size_t i = 0; i < source->queues[part]->count; i++) {
            const one_shot *next = &source->queues[part]->items[i];
            const uint32_t runs = next->during.length ? next->during.length : 1;
            once += (double)next->count * runs;
            end = fmax(end, (next->during.first + runs) / pace_of(whole, part));
        }
    return recurring + once / end;
}

/* With no `items`, it only counts. */
typedef struct {
    task *items;
    size_t count;
} task_list;

static void add_task(task_list *list, task added) {
    if (list->items)
        list->items[list->count] = added;
    list->count++;
}

/* Those of a part that run in that substep of its own, or else those that run before it. */
static void add_one_shots(task_list *list, const schedule *source, size_t part, uint32_t substep,
                          bool within) {
    const uint32_t first = source->plan->part_count ? source->plan->parts[part].first_dispatch : 0;
    for (size_t i = 0; i < source->queues[part]->count; i++) {
        const one_shot *next = &source->queues[part]->items[i];
        if (within ? substep - next->during.first < next->during.length
                   : substep == next->during.first && !next->during.length)
            add_task(list, (task){first + next->dispatch, substep, next->count, next->arguments});
    }
}

static void add_substep(task_list *list, const schedule *source, uint32_t substep) {
    const plan *whole = source->plan;
    uint32_t now[PLAN_MAX_PARTS];
    bool steps[PLAN_MAX_PARTS];
    for (size_t part = 0; part < system_count(whole); part++) {
        now[part] = plan_part_substeps(whole, part, substep);
        steps[part] = plan_part_substeps(whole, part, substep + 1) > now[part];
    }
    for (size_t i = 0; i < whole->dispatch_count; i++) {
        const dispatch *call = &whole->dispatches[i];
        if (call->period && steps[call->part] && now[call->part] % call->period == 0)
            add_task(list, plan_task(whole, i, now[call->part]));
    }
    for (size_t part = 0; part < system_count(whole); part++)
        if (steps[part]) {
            add_one_shots(list, source, part, now[part], true);
            add_one_shots(list, source, part, now[part] + 1, false);
        }
}

static void add_substeps(task_list *list, const schedule *source, substep_range during) {
    for (size_t part = 0; part < system_count(source->plan); part++)
        add_one_shots(list, source, part, plan_part_substeps(source->plan, part, during.first),
                      false);
    for (uint32_t done = 0; done < during.length; done++)
        add_substep(list, source, during.first + done);
}

task *schedule_tasks(const schedule *source, substep_range during, size_t *count, failure *why) {
    task_list list = {0};
    add_substeps(&list, source, during);
    list = (task_list){allocate(list.count, sizeof(task), why), 0};
    if (list.items)
        add_substeps(&list, source, during);
    *count = list.count;
    return list.items;
}
