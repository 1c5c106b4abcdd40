#include "engine/registry.h"

#include "systems/blocks/blocks.h"
#include "systems/bodies/bodies.h"
#include "systems/crater/crater.h"
#include "systems/fireball/fireball.h"
#include "systems/lab/lab.h"
#include "systems/math/probes.h"

const system_kind *const systems[] = {
    &lab_system,    &fireball_system, &crater_system, &blocks_system,
    &bodies_system, &math_system,     NULL,
};
