#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/fireball/layout.h"

STAGE(fireball_params, FIREBALL_ABSORB)

#include "air/grid.glsl"

float sum_of(int plane, int cell) {
    return float(lane_deposit[plane * args.grid.stride + cell]);
}

float inertia(int cell) {
    return args.air_mass + sum_of(FIREBALL_LOAD, cell);
}

void push_face(air_grid grid, int axis, int cell) {
    int other = cell - AIR_STEP(grid, axis), face = axis * grid.stride + cell;
    float momentum = sum_of(FIREBALL_PUSH + axis, other) + sum_of(FIREBALL_PUSH + axis, cell);
    float gain = momentum * FIREBALL_PUSH_RANGE * reciprocal(inertia(other) + inertia(cell));
    lane_air_velocity[face] = IS_OPEN(lane_air_weights, grid, axis, cell)
                                  ? canonical(lane_air_velocity[face] + gain)
                                  : 0.0;
}

float cooled(float temperature) {
    float glow = canonical(saturated(temperature * args.inverse_flame));
    return temperature * reciprocal(1.0 + args.cooling * glow * glow * glow);
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int cell = this_element() + AIR_FIRST(grid);
    for (int axis = 0; axis < AXES; axis++)
        push_face(grid, axis, cell);

    float burnt = sum_of(FIREBALL_BURNT, cell);
    lane_burnt[cell] = canonical(lane_burnt[cell] + burnt * args.kilograms);
    float gas = burnt * args.swell, fresh = gas * reciprocal(1.0 + gas);
    float taken = sum_of(FIREBALL_HEAT, cell) * FIREBALL_HEAT_RANGE * reciprocal(inertia(cell));
    float temperature = lerp(cooled(lane_air_temperature[cell] - taken), args.flame, fresh);
    float soot = lerp(lane_air_soot[cell], args.soot, fresh);
    float source = lesser(gas * args.speed_per_cell, AIR_SOURCE_LIMIT);
    bool is_air = WEIGHT(lane_air_weights, grid, AIR_INVERSE_SUM, cell) > 0.0;
    lane_air_temperature[cell] = is_air ? canonical(temperature) : 0.0;
    lane_air_soot[cell] = is_air ? canonical(soot) : 0.0;
    lane_air_source[cell] = is_air ? canonical(source) : 0.0;
}
