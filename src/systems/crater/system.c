#include "systems/crater/mask.h"

static const char *const yardsticks[] = {"crater.bunker", NULL};

static const event_kind event_kinds[] = {{"blast", "goes off", "radius", "blasts", "voxels"}};

/* All is integer, so even a device with inexact floats is allowed no tolerance. */
const system_kind crater_system = {
    .name = "crater",
    .revision = 1,
    .element_name = "voxel",
    .keys = crater_table,
    .read = crater_read,
    .release = crater_release,
    .build = crater_build,
    .apply = crater_apply_command,
    .share_ground = crater_share_ground,
    .event_kinds = event_kinds,
    .event_kind_count = COUNT_OF(event_kinds),
    .summarize = crater_summarize,
    .write_random_scene = crater_write_random_scene,
    .yardsticks = yardsticks,
    .families = crater_families,
};
