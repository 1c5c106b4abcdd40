#include "systems/bodies/bodies.h"

static const event_kind event_kinds[] = {
    [BODIES_BLAST_EVENT] = {"blast", "goes off", "strength", "blasts", "N s/m^2"},
    [BODIES_HIT_EVENT] = {"hit", "hits", "speed", "hits", "m/s"},
    [BODIES_HITS_DROPPED_EVENT] = {"hits_dropped", "has hits dropped", "count", "hits", ""},
};
static const char *const yardsticks[] = {"bodies.field", NULL};

static const char *object_name(const void *setup, int object) {
    const bodies_scene *own = setup;
    return own->names && object >= 0 && object < own->capacity.bodies ? own->names[object] : NULL;
}

const system_kind bodies_system = {
    .name = "bodies",
    .revision = 2,
    .element_name = "shape",
    .keys = bodies_table,
    .read = bodies_read,
    .release = bodies_release,
    .build = bodies_build,
    .apply = bodies_apply_command,
    .take_ground = bodies_take_ground,
    .event_kinds = event_kinds,
    .event_kind_count = COUNT_OF(event_kinds),
    .object_name = object_name,
    .summarize = bodies_summarize,
    .tolerances = bodies_tolerances,
    .event_bound = bodies_event_bound,
    .measure = bodies_measure,
    .write_random_scene = bodies_write_random_scene,
    .yardsticks = yardsticks,
    .families = bodies_families,
};
