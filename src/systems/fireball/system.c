#include "systems/fireball/fireball.h"
#include "systems/fireball/tuned.h"

static const event_kind event_kinds[] = {
    [FIREBALL_BLAST_EVENT] = {"blast", "ignites", "fuel", "ignitions", "kg"},
    [FIREBALL_CLAMPED_EVENT] = {"clamped", "is clamped", "limit", "clamps", "m/s"},
};

static const char *const yardsticks[] = {"fireball.realtime", NULL};

const system_kind fireball_system = {
    .name = "fireball",
    .revision = 1,
    .element_name = "cell",
    .keys = fireball_table,
    .read = fireball_read,
    .release = fireball_release,
    .build = fireball_build,
    .apply = fireball_apply_command,
    .tunings = fireball_tunings,
    .take_ground = fireball_take_ground,
    .event_kinds = event_kinds,
    .event_kind_count = COUNT_OF(event_kinds),
    .sample = fireball_sample,
    .sampled_lanes = fireball_sampled_lanes,
    .summarize = fireball_summarize,
    .tolerances = fireball_tolerances,
    .event_bound = fireball_event_bound,
    .measure = fireball_measure,
    .write_random_scene = fireball_write_random_scene,
    .yardsticks = yardsticks,
    .families = fireball_families,
};
