#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_air_params, LAB_ABSORB)

#include "air/grid.glsl"
#include "lab/heat.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + args.grid.pitch, first = LAB_SUMS * cell;
    float ambient = ambient_at(args);
    float heat = float(lane_deposit[first + LAB_HEAT]) * LAB_HEAT_UNIT;
    float puff = float(lane_deposit[first + LAB_PUFF]), volume = puff * LAB_VOLUME_UNIT;
    float puff_temperature = float(lane_deposit[first + LAB_PUFF_HEAT]) * LAB_PUFF_HEAT_RATIO *
                             reciprocal(greater(puff, 1.0));
    float breath = float(lane_deposit[first + LAB_BREATH]) * LAB_VOLUME_UNIT;

    float pull = args.exchange > 0.0 ? 1.0 - exponential(-volume) : 0.0;
    float temperature = lerp(lane_air_temperature[cell] + heat, puff_temperature - ambient, pull);
    temperature = clamped(temperature, LAB_COLDEST - ambient, LAB_HOTTEST - ambient);
    float oxygen = greater(lane_air_oxygen[cell] - breath, -1.0);
    float source = lesser(volume * args.speed_per_cell, AIR_SOURCE_LIMIT);

    bool is_air = WEIGHT(lane_air_weights, args.grid, AIR_INVERSE_SUM, cell) > 0.0;
    lane_air_temperature[cell] = canonical(is_air ? temperature : 0.0);
    lane_air_oxygen[cell] = canonical(is_air ? oxygen : 0.0);
    lane_air_source[cell] = canonical(is_air ? source : 0.0);
}
