#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_air_params, LAB_HEAT_AIR)

#include "lab/heat.glsl"

// Kelvin over the ambient air.
float heater_level(lab_heater heater, float ambient) {
    float wave = direction(fraction_of(substep * heater.phase_step)).y;
    float temperature = lesser(heater.temperature * (1.0 + heater.flicker * wave), LAB_HOTTEST);
    return (temperature - ambient) * smooth_step(heater.rise, float(int(substep)));
}

void main() {
    int cell = this_element() + args.grid.pitch;
    if (this_element() >= element_count || lane_heated[cell] == 0)
        return;
    lab_heater heater = lane_heaters[lane_heated[cell] - 1];
    float level = heater_level(heater, ambient_at(args));
    if (substep < heater.stop && level > 0.0)
        lane_air_temperature[cell] = canonical(greater(lane_air_temperature[cell], level));
}
