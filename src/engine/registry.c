#include "engine/registry.h"

#include "systems/lab/lab.h"

const system_kind *const systems[] = {
    &lab_system,
    NULL,
};
