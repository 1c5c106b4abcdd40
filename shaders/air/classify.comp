// Rebuilds the mask of the eight cells that a sample mixes.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/walls_layout.h"

STAGE(air_grid, AIR_CLASSIFY)

void main() {
    int cell = this_element();
    if (cell >= element_count || lane_moved[0] != substep + 1u)
        return;
    int airy = 0;
    for (int corner = 0; corner < 8; corner++) {
        int beyond = (corner >> 2) * args.slab + (corner >> 1 & 1) * args.pitch + (corner & 1);
        airy |= int(lane_room[cell + beyond] > 0.0) << corner;
    }
    lane_corners[cell] = airy;
}
