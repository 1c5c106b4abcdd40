/* Rebuilds each node's distance and its wall, by the rule in src/systems/lab/terrain.c. */
#include "ref/lab/terrain.h"

typedef struct {
    vec2 normal; /* zero where nothing may slide */
    float sides;
} wall;

INLINE float distance_at(const lab_resurface_lanes *lane, const lab_terrain_params *args, int x,
                         int y) {
    const int node = node_at(args->grid, args->node_pitch, x, y);
    return lesser(lane->eroded[node], lane->rock[node]);
}

INLINE wall terrain_wall(const lab_resurface_lanes *lane, const lab_terrain_params *args, int x,
                         int y) {
    if (distance_at(lane, args, x, y) > LAB_WALL_REACH)
        return (wall){{0.0f, 0.0f}, 0.0f};
    const float left = distance_at(lane, args, x - 1, y), right = distance_at(lane, args, x + 1, y);
    const float below = distance_at(lane, args, x, y - 1),
                above = distance_at(lane, args, x, y + 1);
    const bool thin_in_x = lesser(left, right) > LAB_WALL_REACH,
               thin_in_y = lesser(below, above) > LAB_WALL_REACH;
    if (thin_in_x || thin_in_y)
        return (wall){{thin_in_y ? 0.0f : 1.0f, thin_in_x ? 0.0f : 1.0f}, LAB_TWO_SIDED};
    const vec2 slope = {right - left, above - below};
    if (root(dot2(slope, slope)) < LAB_LEAST_SLOPE)
        return (wall){{0.0f, 0.0f}, LAB_TWO_SIDED};
    return (wall){unit2(slope), LAB_ONE_SIDED};
}

INLINE wall wall_at(const lab_resurface_lanes *lane, const lab_terrain_params *args, int x, int y) {
    const int inward_x = (x <= 0 && !(args->open & LAB_OPEN_LEFT)) -
                         (x >= args->grid.columns && !(args->open & LAB_OPEN_RIGHT));
    const int inward_y = (y <= 0) - (y >= args->grid.rows && !(args->open & LAB_OPEN_TOP));
    const wall terrain = terrain_wall(lane, args, x, y);
    if (inward_x == 0 && inward_y == 0)
        return terrain;
    if ((inward_x != 0 && inward_y != 0) || terrain.sides != 0.0f)
        return (wall){{0.0f, 0.0f}, LAB_TWO_SIDED}; /* a corner */
    return (wall){{(float)inward_x, (float)inward_y}, LAB_ONE_SIDED};
}

REF_STAGE(lab, resurface, SAMPLING_GRAIN) {
    for (int node = work.begin; work.substep < *lane->stirred && node < work.end; node++) {
        const int x = node % args->node_pitch - 1, y = node / args->node_pitch - 1;
        const wall here = wall_at(lane, args, x, y);
        lane->soil[node] = lane->eroded[node];
        lane->distance[node] = distance_at(lane, args, x, y);
        store2(lane->walls, args->node_stride, node, here.normal);
        lane->walls[LAB_WALL_SIDES * args->node_stride + node] = here.sides;
    }
}
