#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/fireball/layout.h"

STAGE(fireball_heat_params, FIREBALL_WARM)

#include "air/grid.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + AIR_FIRST(args.grid);
    vec3 centre = vec3(place_of(args.grid, cell)) + 0.5;
    vec3 offset = vec3(centre.xy, DEEP ? centre.z : 0.0) - vec3(args.x, args.y, args.z);
    if (dot3(offset, offset) <= args.reach &&
        WEIGHT(lane_air_weights, args.grid, AIR_INVERSE_SUM, cell) > 0.0)
        lane_air_temperature[cell] = greater(lane_air_temperature[cell], args.temperature);
}
