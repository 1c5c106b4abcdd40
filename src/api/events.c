/* Events, by their index or as a stream. */
#include "api/call.h"
#include "engine/effects.h"
#include "engine/trace.h"
#include "engine/world_system.h"

#include <string.h>

static brs_event describe(const brs_world *self, size_t index) {
    event own = self->running->events.items[index - self->events.forgotten];
    const scene *owner = event_owner(self->scene, &own);
    return (brs_event){.time = scene_seconds(self->scene, own.time),
                       .system = owner->system->name,
                       .kind = trace_kind(owner, &own)->name,
                       .name = trace_object(owner, &own),
                       .object = own.object,
                       .position = {own.x, own.y, own.z},
                       .value = own.value};
}

static size_t event_total(const brs_world *self) {
    return self->events.forgotten + self->running->events.count;
}

bool brs_get_event(const brs_world *self, size_t index, brs_event *result) {
    if (index < self->events.drained || index >= event_total(self))
        return false;
    api_call call = call_begin();
    *result = describe(self, index);
    return call_end(&call, true, NULL);
}

static void drop_first(event_list *list, size_t count) {
    list->count -= count;
    if (count)
        memmove(list->items, list->items + count, list->count * sizeof *list->items);
}

static bool is_still_read(const world *running, const event *happened) {
    const world_system *coupled = world_system_of(running->scene);
    const uint32_t age = running->substep - happened->time;
    return scene_seconds(running->scene, age) < TRAUMA_SECONDS || (coupled && age < coupled->tick);
}

/* A part has its own copy of each of its events. */
static void forget_drained(brs_world *self) {
    world *running = self->running;
    size_t count = 0, of_part[PLAN_MAX_PARTS] = {0};
    for (; self->events.forgotten + count < self->events.drained &&
           !is_still_read(running, &running->events.items[count]);
         count++) {
        event own = running->events.items[count];
        const scene *owner = event_owner(self->scene, &own);
        for (size_t part = 0; part < self->scene->part_count; part++)
            of_part[part] += owner == self->scene->parts[part] &&
                             of_part[part] < running->parts[part]->events.count;
    }
    drop_first(&running->events, count);
    for (size_t part = 0; part < self->scene->part_count; part++)
        drop_first(&running->parts[part]->events, of_part[part]);
    self->events.forgotten += count;
}

size_t brs_drain_events(brs_world *self, brs_event *events, size_t capacity) {
    api_call call = call_begin();
    size_t count = 0;
    while (count < capacity && self->events.drained < event_total(self))
        events[count++] = describe(self, self->events.drained++);
    forget_drained(self);
    call_end(&call, true, NULL);
    return count;
}
