#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_warm_params, LAB_WARM)

#include "lab/heat.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    int pitch = args.air.grid.pitch, cell = this_element() + pitch;
    float level = args.reach.temperature - ambient_at(args.air);
    vec2 offset = vec2(cell % pitch, cell / pitch) - 0.5 - vec2(args.reach.x, args.reach.y);
    if (lane_air_room[cell] > 0.0 && dot2(offset, offset) < args.reach.squared_radius)
        lane_air_temperature[cell] = canonical(greater(lane_air_temperature[cell], level));
}
