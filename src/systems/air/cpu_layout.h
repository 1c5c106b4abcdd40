/* The stages of the air's tuned forms on `ref`. */
#ifndef SYSTEMS_AIR_CPU_LAYOUT_H
#define SYSTEMS_AIR_CPU_LAYOUT_H

#include "core/common_stages.h"
#include "systems/air/maccormack_layout.h"

DECLARE_STAGE(air, advect_wide, air_flow_params, AIR_ADVECT)
DECLARE_STAGE(air, carry_wide, air_flow_params, AIR_CARRY)
DECLARE_STAGE(air, convey_wide, air_flow_params, AIR_CONVEY)
DECLARE_STAGE(air, maccormack_wide, air_flow_params, AIR_MACCORMACK)
DECLARE_STAGE(air, maccormack_scalars_wide, air_flow_params, AIR_MACCORMACK_SCALARS)
DECLARE_STAGE(air, correct_wide, air_solve_params, AIR_CORRECT)

#define AIR_REFILL(SLOT) SLOT(0, UPDATE, int, target)
DECLARE_STAGE(air, refill, fill_params, AIR_REFILL)

STRUCT(air_notice_params) {
    int values;
    uint shuts; /* the gate, first */
};

#define AIR_NOTICE(SLOT)          \
    SLOT(0, READ, float, watched) \
    SLOT(1, UPDATE, list_extent, gate)
DECLARE_STAGE(air, notice, air_notice_params, AIR_NOTICE)

#endif
