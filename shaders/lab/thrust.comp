// Pressure force.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/wave_layout.h"

STAGE(lab_wave_params, LAB_THRUST)

#include "air/grid.glsl"

// The mean rise in pressure along an axis, over the open ones of the two faces that end at a node.
float rise_at(int axis, int cell) {
    int step = AIR_STEP(args.grid, axis), beside = cell - AIR_STEP(args.grid, 1 - axis);
    bool own_open = IS_OPEN(lane_air_weights, args.grid, axis, cell),
         beside_open = IS_OPEN(lane_air_weights, args.grid, axis, beside);
    float own = own_open ? lane_wave_pressure[cell] - lane_wave_pressure[cell - step] : 0.0;
    float other =
        beside_open ? lane_wave_pressure[beside] - lane_wave_pressure[beside - step] : 0.0;
    return (own + other) * (own_open && beside_open ? 0.5 : 1.0);
}

void main() {
    int node = this_element();
    if (node >= element_count)
        return;
    int first = LAB_SUMS * node, mass = lane_grid[first + LAB_MASS];
    if (mass <= 0)
        return;
    int column = min(max(node % args.node_pitch, 1), args.grid.columns + 1),
        row = min(max(node / args.node_pitch, 1), args.grid.rows + 1);
    for (int axis = 0; axis < 2; axis++) {
        float lost = clamped(args.thrust * rise_at(axis, row * args.grid.pitch + column),
                             -LAB_THRUST_LIMIT, LAB_THRUST_LIMIT);
        lane_grid[first + LAB_MOMENTUM_X + axis] -=
            int(lost * (float(mass) * LAB_SPEED_TO_MOMENTUM));
    }
}
