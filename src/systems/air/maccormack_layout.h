/* The two stages that raise the air's advection to second order. C and GLSL both include this file.
 *
 * Semi-Lagrangian advection is the predictor. The corrector carries the prediction back, and adds
 * half of what that round trip lost (Selle, Fedkiw, Kim, Liu and Rossignac, "An Unconditionally
 * Stable MacCormack Method", 2008). */
#ifndef SYSTEMS_AIR_MACCORMACK_LAYOUT_H
#define SYSTEMS_AIR_MACCORMACK_LAYOUT_H

#include "systems/air/layout.h"

#define AIR_MACCORMACK(SLOT)          \
    SLOT(0, READ, float, room)        \
    SLOT(1, READ, float, weights)     \
    SLOT(2, READ, float, temperature) \
    SLOT(3, READ, float, velocity)    \
    SLOT(4, READ, float, predicted)   \
    SLOT(5, WRITE, float, advected)
DECLARE_STAGE(air, maccormack, air_flow_params, AIR_MACCORMACK)

#define AIR_MACCORMACK_SCALARS(SLOT)       \
    SLOT(0, READ, float, room)             \
    SLOT(1, READ, float, weights)          \
    SLOT(2, READ, float, velocity)         \
    SLOT(3, READ, float, temperature)      \
    SLOT(4, READ, float, tracer)           \
    SLOT(5, READ, float, predicted)        \
    SLOT(6, READ, float, predicted_tracer) \
    SLOT(7, WRITE, float, carried)         \
    SLOT(8, WRITE, float, carried_tracer)
DECLARE_STAGE(air, maccormack_scalars, air_flow_params, AIR_MACCORMACK_SCALARS)

#endif
