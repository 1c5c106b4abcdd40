/* The stages of the fireball's tuned forms. C and GLSL both include this file. */
#ifndef SYSTEMS_FIREBALL_TUNED_LAYOUT_H
#define SYSTEMS_FIREBALL_TUNED_LAYOUT_H

#include "systems/fireball/layout.h"

#define FIREBALL_EXCHANGE_BINNED(SLOT) \
    FIREBALL_EXCHANGE(SLOT)            \
    SLOT(11, READ, int, order)
DECLARE_STAGE(fireball, exchange_binned, fireball_params, FIREBALL_EXCHANGE_BINNED)

#endif
