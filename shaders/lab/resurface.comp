// Rebuilds each node's distance and its wall.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/terrain_layout.h"

STAGE(lab_terrain_params, LAB_RESURFACE)

#include "lab/terrain.glsl"

struct wall {
    vec2 normal; // zero where nothing may slide
    float sides;
};

float distance_at(int x, int y) {
    return lesser(lane_eroded[node_at(x, y)], lane_rock[node_at(x, y)]);
}

wall terrain_wall(int x, int y) {
    if (distance_at(x, y) > LAB_WALL_REACH)
        return wall(vec2(0.0), 0.0);
    float left = distance_at(x - 1, y), right = distance_at(x + 1, y);
    float below = distance_at(x, y - 1), above = distance_at(x, y + 1);
    bool thin_in_x = lesser(left, right) > LAB_WALL_REACH,
         thin_in_y = lesser(below, above) > LAB_WALL_REACH;
    if (thin_in_x || thin_in_y)
        return wall(vec2(thin_in_y ? 0.0 : 1.0, thin_in_x ? 0.0 : 1.0), LAB_TWO_SIDED);
    vec2 slope = vec2(right - left, above - below);
    if (root(dot2(slope, slope)) < LAB_LEAST_SLOPE)
        return wall(vec2(0.0), LAB_TWO_SIDED);
    return wall(unit2(slope), LAB_ONE_SIDED);
}

wall wall_at(int x, int y) {
    int inward_x = int(x <= 0 && (args.open & LAB_OPEN_LEFT) == 0) -
                   int(x >= args.grid.columns && (args.open & LAB_OPEN_RIGHT) == 0);
    int inward_y = int(y <= 0) - int(y >= args.grid.rows && (args.open & LAB_OPEN_TOP) == 0);
    wall terrain = terrain_wall(x, y);
    if (inward_x == 0 && inward_y == 0)
        return terrain;
    if ((inward_x != 0 && inward_y != 0) || terrain.sides != 0.0)
        return wall(vec2(0.0), LAB_TWO_SIDED); // a corner
    return wall(vec2(inward_x, inward_y), LAB_ONE_SIDED);
}

void main() {
    int node = this_element();
    if (node >= element_count || substep >= lane_stirred[0])
        return;
    int x = node % args.node_pitch - 1, y = node / args.node_pitch - 1;
    wall here = wall_at(x, y);
    lane_soil[node] = lane_eroded[node];
    lane_distance[node] = distance_at(x, y);
    STORE2(lane_walls, args.node_stride, node, here.normal);
    lane_walls[LAB_WALL_SIDES * args.node_stride + node] = here.sides;
}
