#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/air/layout.h"

STAGE(air_confine_params, AIR_CONFINE)

#include "air/grid.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    vec3 slope = vec3(lane_spin[cell + 1] - lane_spin[cell - 1],
                      lane_spin[cell + grid.pitch] - lane_spin[cell - grid.pitch],
                      DEEP ? lane_spin[cell + grid.slab] - lane_spin[cell - grid.slab] : 0.0);
    vec3 toward = slope * (args.strength * reciprocal_root(dot3(slope, slope) + AIR_LEAST_SLOPE));
    vec3 turn = LOAD3(lane_curl, grid.stride, cell).yzx;
    vec3 gain = toward.yzx * turn.zxy - toward.zxy * turn.yzx;
    STORE3(lane_curl, grid.stride, cell, gain);
}
