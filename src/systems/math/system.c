#include "core/keys.h"
#include "systems/math/probes.h"

#include <stdlib.h>

enum { INPUTS = 1 << 20, MOST_SUBSTEPS = 1 << 20, SUBSTEP_CLOCK_UNITS = 1000000 };
enum { USUAL_SUBSTEPS = INPUTS / MATH_ELEMENTS };

typedef struct {
    const node *probe;
    int substeps;
} math_keys;

static const key math_table[] = {
    {KEY(math_keys, probe, KEY_NODE), .required = true, .accepts = "a probe's name"},
    {KEY(math_keys, substeps, KEY_INTEGER), 1, MOST_SUBSTEPS, .fallback = {USUAL_SUBSTEPS}},
    {0},
};

static void *read_probe(const system_source *source, system_facts *facts, failure *why) {
    const char *names[MATH_PROBE_COUNT + 1] = {NULL};
    for (size_t i = 0; i < MATH_PROBE_COUNT; i++)
        names[i] = math_probes[i].name;
    math_keys keys;
    int probe = 0;
    if (!keys_read(source->section, math_table, &keys, why) ||
        !keys_read_value(keys.probe, &(key){"probe", KEY_CHOICE, .choices = names}, &probe, why))
        return NULL;
    math_scene *probed = allocate(1, sizeof *probed, why);
    if (!probed)
        return NULL;
    *probed = (math_scene){&math_probes[probe], source->seed};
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
    .keys = math_table,
    .read = read_probe,
    .release = free,
    .build = math_build,
    .judge = math_judge,
};
