// Prolongation for cut cells.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_solve_params, AIR_FOSTER)

void main() {
    if (this_element() >= element_count)
        return;
    air_moved_cell stray = lane_strays[this_element()];
    lane_pressure[stray.cell] =
        canonical(lane_pressure[stray.cell] +
                  (lane_coarse_pressure[stray.foster] - lane_coarse_pressure[stray.parent]));
}
