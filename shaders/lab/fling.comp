// Dirt.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/terrain_layout.h"

STAGE(lab_terrain_params, LAB_FLING)

#include "lab/terrain.glsl"

struct clod {
    vec2 position, velocity;
    bool flying;
};

float distance_near(vec2 position) {
    return lane_distance[node_at(int(position.x + 0.5), int(position.y + 0.5))];
}

clod flown(clod now) {
    for (int taken = 0; now.flying && taken < LAB_AIR_PERIOD; taken++) {
        float before = distance_near(now.position);
        now.velocity += vec2(args.gravity_x, args.gravity_y);
        now.position += now.velocity * args.cells_per_speed;
        float after = distance_near(now.position);
        now.flying = (after > LAB_DIRT_LANDING || after >= before) && now.position.x >= 0.0 &&
                     now.position.y >= 0.0 && now.position.x <= float(args.grid.columns) &&
                     now.position.y <= float(args.grid.rows);
    }
    return now;
}

clod thrown(int x, int y) {
    int pitch = args.node_pitch, node = node_at(x, y);
    vec2 normal = unit2(vec2(lane_eroded[node + 1] - lane_eroded[node - 1],
                             lane_eroded[node + pitch] - lane_eroded[node - pitch]));
    vec2 stray = direction(fraction_of(random_bits(args.seed, uint(node), LAB_USE_DIRT_ANGLE)));
    vec2 way = unit2(vec2(normal.x, normal.y + LAB_DIRT_LOFT) + stray * LAB_DIRT_SCATTER);
    float bite = (lane_eroded[node] - lane_soil[node]) *
                 fraction_of(random_bits(args.seed, uint(node), LAB_USE_DIRT_SPEED));
    return clod(vec2(x, y), way * (LAB_SLOWEST_DIRT + LAB_DIRT_PER_BITE * bite), true);
}

void main() {
    int index = this_element();
    if (index >= element_count)
        return;
    int position = LAB_DIRT_POSITION * LAB_DIRT_STRIDE + index,
        velocity = LAB_DIRT_VELOCITY * LAB_DIRT_STRIDE + index,
        flying = LAB_DIRT_FLYING * LAB_DIRT_STRIDE + index;
    clod now = flown(clod(LOAD2(lane_dirt, LAB_DIRT_STRIDE, position),
                          LOAD2(lane_dirt, LAB_DIRT_STRIDE, velocity), lane_dirt[flying] != 0.0));
    for (int y = index / LAB_DIRT_SIDE; substep < lane_stirred[0] && y <= args.grid.rows;
         y += LAB_DIRT_SIDE)
        for (int x = index % LAB_DIRT_SIDE; x <= args.grid.columns; x += LAB_DIRT_SIDE) {
            int node = node_at(x, y);
            if (lane_soil[node] <= LAB_SKIN && lane_eroded[node] > LAB_SKIN &&
                lane_rock[node] > LAB_SKIN)
                now = thrown(x, y);
        }
    STORE2(lane_dirt, LAB_DIRT_STRIDE, position, now.position);
    STORE2(lane_dirt, LAB_DIRT_STRIDE, velocity, now.velocity);
    lane_dirt[flying] = now.flying ? 1.0 : 0.0;
}
