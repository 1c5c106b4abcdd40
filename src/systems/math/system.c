#include "core/keys.h"
#include "systems/math/probes.h"

#include <stdlib.h>

enum { INPUTS = 1 << 20, MOST_SUBSTEPS = 1 << 20, SUBSTEP_CLOCK_UNITS = 1000000 };

typedef struct {
    int probe, substeps;
} math_keys;

static void *read_probe(const system_source *source, system_facts *facts, failure *why) {
    const char *names[MATH_PROBE_COUNT + 1] = {NULL};
    for (size_t i = 0; i < MATH_PROBE_COUNT; i++)
        names[i] = math_probes[i].name;
    const int usual_substeps = INPUTS / MATH_ELEMENTS;
    const key table[] = {
        {KEY(math_keys, probe, KEY_CHOICE), .required = true, .choices = names},
        {KEY(math_keys, substeps, KEY_INTEGER), 1, MOST_SUBSTEPS, .fallback = {usual_substeps}},
        {0},
    };
    math_keys keys;
    math_scene *probed =
        keys_read(source->section, table, &keys, why) ? allocate(1, sizeof *probed, why) : NULL;
    if (!probed)
        return NULL;
    *probed = (math_scene){&math_probes[keys.probe], source->seed};
    *facts = (system_facts){.substep = SUBSTEP_CLOCK_UNITS,
                            .substeps = (uint32_t)keys.substeps,
                            .elements = MATH_ELEMENTS,
                            .tells_rounding = probed->probe->tells_rounding};
    return probed;
}

const system_kind math_system = {
    .name = "math",
    .revision = 1,
    .element_name = "input",
    .read = read_probe,
    .release = free,
    .build = math_build,
    .judge = math_judge,
};
