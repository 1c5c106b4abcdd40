#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_confine_params, AIR_CURL)

#include "air/grid.glsl"

float shear(air_grid grid, int component, int axis, int cell) {
    int face = component * grid.stride + cell, own = AIR_STEP(grid, component),
        step = AIR_STEP(grid, axis);
    return (lane_velocity[face + step] + lane_velocity[face + step + own]) -
           (lane_velocity[face - step] + lane_velocity[face - step + own]);
}

float turning(air_grid grid, int from, int to, int cell) {
    return IS_AIR(cell)
               ? canonical(0.25 * (shear(grid, to, from, cell) - shear(grid, from, to, cell)))
               : 0.0;
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    vec3 turn = vec3(turning(grid, 0, 1, cell), DEEP ? turning(grid, 1, 2, cell) : 0.0,
                     DEEP ? turning(grid, 2, 0, cell) : 0.0);
    STORE3(lane_curl, grid.stride, cell, turn);
    lane_spin[cell] = root(dot3(turn, turn));
}
