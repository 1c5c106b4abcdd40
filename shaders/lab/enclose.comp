// Tells the air which cells are solid.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/terrain_layout.h"

STAGE(lab_terrain_params, LAB_ENCLOSE)

#include "lab/terrain.glsl"

#define IS_SOLID(distance, node)                                                              \
    (0.25 * ((distance[node] + distance[(node) + 1]) +                                        \
             (distance[(node) + args.node_pitch] + distance[(node) + args.node_pitch + 1])) < \
     LAB_SOLID_MARGIN)

void main() {
    if (this_element() >= element_count || substep >= lane_stirred[0])
        return;
    int x = this_element() % args.grid.columns, y = this_element() / args.grid.columns;
    int cell = cell_from(x, y), node = node_at(x, y);
    if (lane_softness[lane_kind[cell]] > 0.0 && !IS_SOLID(lane_soil, node)) {
        lane_kind[cell] = 0;
        atomicAdd(lane_carved[0], 1u);
    }
    uint solid = IS_SOLID(lane_distance, node) ? 1u : 0u;
    if (solid != lane_air_solid[cell]) {
        lane_air_solid[cell] = solid;
        atomicMax(lane_air_moved[0], substep + 1);
    }
}
