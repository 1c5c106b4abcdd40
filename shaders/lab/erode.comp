// Level-set erosion.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/terrain_layout.h"

STAGE(lab_terrain_params, LAB_ERODE)

#include "lab/terrain.glsl"

// What a node's eight neighbours say that its distance is at least, as x, and at most, as y.
vec2 distance_range(int x, int y) {
    vec2 range = vec2(-LAB_SOIL_DEPTH, LAB_SOIL_BAND);
    for (int k = 0; k < 9; k++) {
        float other = lane_soil[node_at(x + k % 3 - 1, y + k / 3 - 1)];
        float step = k % 2 == 0 ? LAB_DIAGONAL_STEP : LAB_SIDE_STEP;
        range = vec2(greater(range.x, other - step), lesser(range.y, other + step));
    }
    return range;
}

float eroded(int x, int y) {
    float before = lane_soil[node_at(x, y)];
    if (before >= LAB_SOIL_BAND)
        return before;
    // The highest pressure of its four cells, on the hardest of their soils.
    float pressure = 0.0, softness = 0.0;
    for (int k = 0; k < 4; k++) {
        int cell = cell_from(x - k % 2, y - k / 2);
        float own = lane_softness[lane_kind[cell]];
        pressure = greater(pressure, lane_wave_pressure[cell] - LAB_DIGGING_PRESSURE);
        if (own > 0.0 && (softness == 0.0 || own < softness))
            softness = own;
    }
    vec2 range = distance_range(x, y);
    if (softness == 0.0)
        return pressure > 0.0 ? greater(before, range.y) : before;
    float bite = lesser(pressure * softness * args.bite, LAB_LARGEST_BITE);
    return lesser(greater(before + bite, before <= 0.0 ? range.x : before), LAB_SOIL_BAND);
}

void main() {
    int node = this_element();
    if (node < element_count && substep < lane_stirred[0])
        lane_eroded[node] =
            canonical(eroded(node % args.node_pitch - 1, node / args.node_pitch - 1));
}
