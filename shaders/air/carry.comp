#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_flow_params, AIR_CARRY)

#include "air/grid.glsl"

DEFINE_CORNERS_AROUND(lane_room)

float is_air(int cell) {
    return lane_room[cell] > 0.0 ? 1.0 : 0.0;
}

float air_share(int cell, int pitch, float right, float up) {
    return lerp(lerp(is_air(cell), is_air(cell + 1), right),
                lerp(is_air(cell + pitch), is_air(cell + pitch + 1), right), up);
}

float sampled_deep(air_grid grid, vec3 point) {
    float x = clamped(point.x, AIR_STANDOFF, float(grid.columns + 1) - AIR_STANDOFF);
    float y = clamped(point.y, AIR_STANDOFF, float(grid.rows + 1) - AIR_STANDOFF);
    float z = clamped(point.z, AIR_STANDOFF, float(grid.layers + 1) - AIR_STANDOFF);
    int rear = cell_at(grid, ivec3(x, y, z)), front = rear + grid.slab;
    float right = x - float(int(x)), up = y - float(int(y)), forward = z - float(int(z));
    float sum = lerp(BILINEAR(lane_before, rear, grid.pitch, right, up),
                     BILINEAR(lane_before, front, grid.pitch, right, up), forward);
    float total = lerp(air_share(rear, grid.pitch, right, up),
                       air_share(front, grid.pitch, right, up), forward);
    return sum * reciprocal(greater(total, AIR_LEAST_WEIGHT));
}

float at_centre(air_grid grid, int axis, int cell) {
    int face = axis * grid.stride + cell;
    return 0.5 * (lane_velocity[face] + lane_velocity[face + AIR_STEP(grid, axis)]);
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    vec3 velocity = vec3(at_centre(grid, 0, cell), at_centre(grid, 1, cell),
                         DEEP ? at_centre(grid, 2, cell) : 0.0);
    vec3 from = upstream(vec3(place_of(grid, cell)), velocity, args.cells_per_speed,
                         DEEP ? lane_room[cell] - AIR_STANDOFF : lane_room[cell]);
    float value;
    if (DEEP) {
        value = sampled_deep(grid, from);
    } else {
        corners at = corners_around(grid, from.xy);
        value = SAMPLED(lane_before, grid, at);
    }
    lane_after[cell] = canonical(IS_AIR(cell) ? value : 0.0);
}
