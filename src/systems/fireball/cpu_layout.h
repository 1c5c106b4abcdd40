/* The stages of the fireball's tuned forms on `ref`. */
#ifndef SYSTEMS_FIREBALL_CPU_LAYOUT_H
#define SYSTEMS_FIREBALL_CPU_LAYOUT_H

#include "systems/fireball/layout.h"
#include "systems/fireball/turbulence_layout.h"

DECLARE_STAGE(fireball, exchange_wide, fireball_params, FIREBALL_EXCHANGE)
DECLARE_STAGE(fireball, absorb_wide, fireball_params, FIREBALL_ABSORB)
DECLARE_STAGE(fireball, displace_wide, fireball_turbulence_params, FIREBALL_DISPLACE)
DECLARE_STAGE(fireball, move_wide, fireball_params, FIREBALL_MOVE)

#define FIREBALL_NOTICE(SLOT)         \
    SLOT(0, READ, float, air_room)    \
    SLOT(1, READ, float, position)    \
    SLOT(2, READ, float, velocity)    \
    SLOT(3, READ, float, temperature) \
    SLOT(4, READ, float, fuel)        \
    SLOT(5, READ, uint, fuse)         \
    SLOT(6, ATOMIC, list_extent, gate)
DECLARE_STAGE(fireball, notice, fireball_params, FIREBALL_NOTICE)

#endif
