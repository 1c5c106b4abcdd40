#include "systems/lab/lab.h"

static const event_kind event_kinds[] = {
    [LAB_IGNITE_EVENT] = {"ignite", "ignites", NULL, "object events"},
    [LAB_VENT_EVENT] = {"vent", "vents", NULL, "object events"},
    [LAB_FIZZLE_EVENT] = {"fizzle", "fizzles", NULL, "object events"},
    [LAB_BLAST_EVENT] = {"blast", "fires", "excursion", "detector firings"},
};

static const char *object_name(const void *setup, int object) {
    const lab_scene *lab = setup;
    return object >= 0 && (size_t)object < lab->body_count ? lab->bodies[object].name : NULL;
}

static const char *const yardsticks[] = {"lab.chain", "lab.solid", NULL};

const system_kind lab_system = {
    .name = "lab",
    .revision = 1,
    .element_name = "particle",
    .read = lab_read,
    .release = lab_release,
    .build = lab_build,
    .event_kinds = event_kinds,
    .event_kind_count = COUNT_OF(event_kinds),
    .object_name = object_name,
    .summarize = lab_summarize,
    .yardsticks = yardsticks,
    .families = lab_families,
};
