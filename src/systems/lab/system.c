#include "systems/lab/lab.h"
#include "systems/lab/tuned.h"

static const event_kind event_kinds[] = {
    [LAB_IGNITE_EVENT] = {"ignite", "ignites", NULL, "object events", NULL},
    [LAB_VENT_EVENT] = {"vent", "vents", NULL, "object events", NULL},
    [LAB_FIZZLE_EVENT] = {"fizzle", "fizzles", NULL, "object events", NULL},
    [LAB_BLAST_EVENT] = {"blast", "fires", "excursion", "detector firings", "K"},
    [LAB_CLAMPED_EVENT] = {"clamped", "is clamped", "limit", "clamps", ""},
};

static const char *object_name(const void *setup, int object) {
    const lab_scene *lab = setup;
    if (object < 0)
        return NULL;
    return (size_t)object < lab->body_count ? lab->bodies[object].name : LAB_SPAWNED_NAME;
}

static const char *const shown_tables[] = {"vent floors", "ignition thresholds", "detector firings",
                                           NULL};
static const char *const yardsticks[] = {"lab.chain", "lab.solid", NULL};

const system_kind lab_system = {
    .name = "lab",
    .revision = 1,
    .element_name = "particle",
    .keys = lab_table,
    .read = lab_read,
    .release = lab_release,
    .build = lab_build,
    .apply = lab_apply_command,
    .sample = lab_sample,
    .sampled_lanes = lab_sampled_lanes,
    .tunings = lab_tunings,
    .event_kinds = event_kinds,
    .event_kind_count = COUNT_OF(event_kinds),
    .object_name = object_name,
    .summarize = lab_summarize,
    .tolerances = lab_tolerances,
    .shown_tables = shown_tables,
    .move_thresholds = lab_move_thresholds,
    .event_bound = lab_event_bound,
    .measure = lab_measure,
    .write_random_scene = lab_write_random_scene,
    .yardsticks = yardsticks,
    .families = lab_families,
};
