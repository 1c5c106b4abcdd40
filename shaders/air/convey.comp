// Semi-Lagrangian advection.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_flow_params, AIR_CONVEY)

#include "air/grid.glsl"

#define TRILINEAR(values, grid, cell, way)                 \
    lerp(BILINEAR(values, cell, grid.pitch, way.x, way.y), \
         BILINEAR(values, cell + grid.slab, grid.pitch, way.x, way.y), way.z)

float air_along_x(int airy, int edge, float right) {
    return lerp(float(airy >> 2 * edge & 1), float(airy >> (2 * edge + 1) & 1), right);
}

float air_share(int airy, vec3 way) {
    return lerp(lerp(air_along_x(airy, 0, way.x), air_along_x(airy, 1, way.x), way.y),
                lerp(air_along_x(airy, 2, way.x), air_along_x(airy, 3, way.x), way.y), way.z);
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    vec3 velocity =
        vec3(AT_CENTRE(lane_velocity, grid, 0, cell), AT_CENTRE(lane_velocity, grid, 1, cell),
             AT_CENTRE(lane_velocity, grid, 2, cell));
    vec3 from = upstream(vec3(place_of(grid, cell)), velocity, args.cells_per_speed,
                         lane_room[cell] - AIR_STANDOFF);
    vec3 at = vec3(clamped(from.x, AIR_STANDOFF, float(grid.columns + 1) - AIR_STANDOFF),
                   clamped(from.y, AIR_STANDOFF, float(grid.rows + 1) - AIR_STANDOFF),
                   clamped(from.z, AIR_STANDOFF, float(grid.layers + 1) - AIR_STANDOFF));
    int lowest = cell_at(grid, ivec3(at));
    vec3 way = at - vec3(ivec3(at));
    float scale = IS_AIR(cell)
                      ? reciprocal(greater(air_share(lane_corners[lowest], way), AIR_LEAST_WEIGHT))
                      : 0.0;
    lane_carried[cell] = canonical(TRILINEAR(lane_temperature, grid, lowest, way) * scale);
    lane_carried_tracer[cell] = canonical(TRILINEAR(lane_tracer, grid, lowest, way) * scale);
}
