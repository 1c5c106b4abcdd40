// Distance transform, across layers.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/walls_layout.h"

STAGE(air_measure_params, AIR_DEEPEN)

void main() {
    int cell = this_element();
    if (cell >= element_count || lane_moved[0] != substep + 1u)
        return;
    air_grid grid = args.grid;
    int z = cell / grid.slab, own = min(max(z, 1), grid.layers);
    uint passed = z < 1 ? 16u : z > grid.layers ? 32u : 0u;
    float room = float(AIR_WALL_SEARCH + 1);
    for (int layer = own - AIR_WALL_SEARCH; layer <= own + AIR_WALL_SEARCH; layer++)
        if (layer >= 1 && layer <= grid.layers)
            room = lesser(room, greater(lane_flat_room[cell + (layer - z) * grid.slab],
                                        magnitude(float(layer - own))));
    lane_room[cell] = (passed & args.closed) != 0u ? 0.0 : room;
}
