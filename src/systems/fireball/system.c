#include "systems/fireball/fireball.h"

static const char *const yardsticks[] = {"fireball.realtime", NULL};

const system_kind fireball_system = {
    .name = "fireball",
    .revision = 1,
    .element_name = "cell",
    .read = fireball_read,
    .release = fireball_release,
    .build = fireball_build,
    .summarize = fireball_summarize,
    .tolerances = fireball_tolerances,
    .near_threshold = fireball_near_threshold,
    .measure = fireball_measure,
    .write_random_scene = fireball_write_random_scene,
    .yardsticks = yardsticks,
    .families = fireball_families,
};
