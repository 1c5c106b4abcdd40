#include "core/queue.h"

#include <stdlib.h>
#include <string.h>

static void append(queue *target, const one_shot *added) {
    one_shot *items = target->trouble.code
                          ? NULL
                          : grow(target->items, target->count, sizeof *items, &target->trouble);
    if (!items)
        return;
    target->items = items;
    items[target->count++] = *added;
}

static void add(queue *target, const stage *wanted, one_shot added, const void *arguments) {
    if (target->trouble.code || target->plan->trouble.code || !added.count)
        return;
    for (; added.dispatch < target->plan->dispatch_count; added.dispatch++) {
        const dispatch *model = &target->plan->dispatches[added.dispatch];
        if (model->period || model->count < added.count ||
            strcmp(model->stage->name, wanted->name) != 0)
            continue;
        memcpy(added.arguments, arguments, wanted->argument_bytes);
        append(target, &added);
        return;
    }
    failure_set(&target->trouble, FAILURE_INTERNAL, "%s has no template for %u elements",
                wanted->name, added.count);
}

void queue_add(queue *target, const stage *wanted, uint32_t count, const void *arguments,
               uint32_t substep) {
    add(target, wanted, (one_shot){.count = count, .during = {substep, 0}}, arguments);
}

void queue_add_during(queue *target, const stage *wanted, uint32_t count, const void *arguments,
                      substep_range during) {
    if (during.length)
        add(target, wanted, (one_shot){.count = count, .during = during}, arguments);
}

/* Ranges that meet become one, so none overlap. In a full list, all those of the lane do. */
static void add_range(queue *target, lane_range added) {
    const bool full = target->edited_count == QUEUE_MAX_UPLOADS;
    for (size_t i = target->edited_count; i-- > 0;) {
        const lane_range known = target->edited[i];
        if (known.lane != added.lane ||
            (!full && (added.begin > known.end || added.end < known.begin)))
            continue;
        added.begin = known.begin < added.begin ? known.begin : added.begin;
        added.end = known.end > added.end ? known.end : added.end;
        target->edited[i] = target->edited[--target->edited_count];
    }
    if (target->edited_count == QUEUE_MAX_UPLOADS)
        lane_set_add(&target->edited_lanes, added.lane);
    else
        target->edited[target->edited_count++] = added;
}

void queue_upload(queue *target, const void *changed, size_t bytes) {
    for (size_t i = 0; bytes && i < target->plan->lane_count; i++) {
        const lane *holder = &target->plan->lanes[i];
        const size_t begin = (uintptr_t)changed - (uintptr_t)holder->data;
        if (begin < lane_bytes(holder)) {
            add_range(target, (lane_range){i, begin, begin + bytes});
            return;
        }
    }
}

void *queue_edit(queue *target, const char *lane_name, size_t index, size_t element_bytes) {
    const lane *holder = plan_find_lane(target->plan, lane_name);
    const size_t begin = index * element_bytes;
    add_range(target,
              (lane_range){(size_t)(holder - target->plan->lanes), begin, begin + element_bytes});
    return (char *)holder->data + begin;
}

bool queue_check(const queue *source, failure *why) {
    if (source->trouble.code)
        *why = source->trouble;
    return !source->trouble.code && plan_check(source->plan, why);
}

void queue_retire(queue *target, uint32_t substeps) {
    size_t kept = 0;
    for (size_t i = 0; i < target->count; i++)
        if (target->items[i].during.first + target->items[i].during.length > substeps)
            target->items[kept++] = target->items[i];
    target->count = kept;
}

void queue_copy(queue *target, const queue *source) {
    target->count = 0;
    for (size_t i = 0; i < source->count; i++)
        append(target, &source->items[i]);
}

void queue_release(queue *target) {
    free(target->items);
    *target = (queue){0};
}
