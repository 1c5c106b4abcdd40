// Makes each covered or pinched cell solid.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/walls_layout.h"

STAGE(air_grid, AIR_SEAL)

bool is_air(int cell) {
    return lane_covered[cell] == 0u;
}

bool reaches_edge(int cell, int a, int b) {
    return is_air(cell + a + b) && (is_air(cell + a) || is_air(cell + b));
}

bool is_pinched(int cell) {
    for (int later = AIR_OWN_NEIGHBOUR + 1; later < AIR_NEIGHBOURS; later++) {
        int x = later % 3 - 1, y = (later / 3 % 3 - 1) * args.pitch,
            z = (later / 9 - 1) * args.slab;
        bool is_corner = x != 0 && y != 0 && z != 0;
        bool joined = is_corner ? reaches_edge(cell, x, y) || reaches_edge(cell, y, z) ||
                                      reaches_edge(cell, z, x)
                                : reaches_edge(cell, x != 0 ? x : y, x != 0 ? y + z : z);
        if (!joined && is_air(cell + x + y + z))
            return true;
    }
    return false;
}

void main() {
    int element = this_element();
    if (element == 0)
        lane_ground_seen[0] = lane_ground_version[0];
    if (element >= element_count || lane_moved[0] != substep + 1u)
        return;
    int row = element / args.columns;
    int cell = (row / args.rows + 1) * args.slab + (row % args.rows + 1) * args.pitch +
               element % args.columns + 1;
    lane_solid[cell] = uint(!is_air(cell) || is_pinched(cell));
}
