// Two-way coupling.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/fireball/layout.h"

STAGE(fireball_params, FIREBALL_EXCHANGE)

#include "fireball/particle.glsl"

DEFINE_INTERPOLATED(lane_air_velocity)

float closed_share(float rate) {
    return rate * reciprocal(1.0 + rate);
}

vec3 air_velocity_at(air_grid grid, vec3 at) {
    vec3 back = at - 0.5;
    return vec3(interpolated(grid, 0, vec3(at.x, back.y, back.z)),
                interpolated(grid, 1, vec3(back.x, at.y, back.z)),
                DEEP ? interpolated(grid, 2, vec3(back.x, back.y, at.z)) : 0.0);
}

int owed(float mass, float change, float unit) {
    return to_fixed(mass * clamped(change * unit, -1.0, 1.0));
}

void deposit(int plane, int cell, int amount) {
    atomicAdd(lane_deposit[plane * args.grid.stride + cell], amount);
}

void main() {
    if (this_element() >= element_count)
        return;
    air_grid grid = args.grid;
    int particle = this_element();
    vec3 position = LOAD3(lane_position, args.stride, particle);
    float mass = lane_traits[FIREBALL_MASS * args.stride + particle];
    float fineness = lane_traits[FIREBALL_FINENESS * args.stride + particle];
    // Outside, it burns on into the first ghost cell, and touches nothing.
    bool inside = is_in_world(grid, position);
    int cell = inside ? cell_under(grid, position) : AIR_FIRST(grid);

    vec3 velocity = LOAD3(lane_velocity, args.stride, particle);
    vec3 slip = velocity - air_velocity_at(grid, position);
    vec3 loss = slip * closed_share(args.drag * fineness * root(dot3(slip, slip)));
    vec3 slowed = velocity - loss;
    STORE3(lane_velocity, args.stride, particle, slowed);

    float before = lane_temperature[particle];
    float warming = (lane_air_temperature[cell] - before) * closed_share(args.heating * fineness);
    float temperature = lane_fuse[particle] == substep ? args.flame : before + warming;
    lane_temperature[particle] = canonical(temperature);

    float fuel = lane_fuel[particle];
    bool lit = fuel < 1.0 || greater(before, temperature) >= args.ignition;
    float left = canonical(lit ? greater(fuel - args.burn * fineness, 0.0) : fuel);
    lane_fuel[particle] = left;
    if (fuel == 1.0 && lit)
        atomicMax(lane_caught[lane_berth[particle]], FAULT_MARK(substep));

    deposit(FIREBALL_BURNT, cell, to_fixed(mass * fuel) - to_fixed(mass * left));
    if (!inside)
        return;
    deposit(FIREBALL_LOAD, cell, to_fixed(mass));
    deposit(FIREBALL_HEAT, cell, owed(mass, warming, FIREBALL_HEAT_UNIT));
    for (int axis = 0; axis < AXES; axis++)
        deposit(FIREBALL_PUSH + axis, cell, owed(mass, loss[axis], FIREBALL_PUSH_UNIT));
}
