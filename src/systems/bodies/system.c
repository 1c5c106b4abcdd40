#include "systems/bodies/bodies.h"

static const event_kind event_kinds[] = {{"blast", "goes off", "strength", "blasts", "N s/m^2"}};
static const char *const yardsticks[] = {"bodies.field", NULL};

const system_kind bodies_system = {
    .name = "bodies",
    .revision = 1,
    .element_name = "shape",
    .keys = bodies_table,
    .read = bodies_read,
    .release = bodies_release,
    .build = bodies_build,
    .apply = bodies_apply_command,
    .event_kinds = event_kinds,
    .event_kind_count = COUNT_OF(event_kinds),
    .summarize = bodies_summarize,
    .tolerances = bodies_tolerances,
    .measure = bodies_measure,
    .write_random_scene = bodies_write_random_scene,
    .yardsticks = yardsticks,
    .families = bodies_families,
};
