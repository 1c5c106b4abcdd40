#include "systems/blocks/blocks.h"

static const event_kind event_kinds[] = {
    [BLOCKS_BLAST_EVENT] = {"blast", "goes off", "energy", "blasts", ""},
    [BLOCKS_CLAMPED_EVENT] = {"clamped", "is clamped", "limit", "clamps", "rays"},
};
static const char *const yardsticks[] = {"blocks.nuke", NULL};

const system_kind blocks_system = {
    .name = "blocks",
    .revision = 1,
    .element_name = "element", /* a ray, or a cell of a grid model */
    .keys = blocks_table,
    .read = blocks_read,
    .release = blocks_release,
    .build = blocks_build,
    .apply = blocks_apply_command,
    .event_kinds = event_kinds,
    .event_kind_count = COUNT_OF(event_kinds),
    .summarize = blocks_summarize,
    .tolerances = blocks_tolerances,
    .event_bound = blocks_event_bound,
    .measure = blocks_measure,
    .write_random_scene = blocks_write_random_scene,
    .yardsticks = yardsticks,
    .families = blocks_families,
};
