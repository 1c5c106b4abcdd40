/* Gives each cell what its particles owe it, and cools it. Momentum and heat are shared between the
 * air and the particles' own mass, so that no load of them makes the air overshoot. */
#include "ref/air/grid.h"
#include "systems/fireball/layout.h"

INLINE float sum_of(const fireball_absorb_lanes *lane, air_grid grid, int plane, int cell) {
    return (float)lane->deposit[plane * grid.stride + cell];
}

INLINE float inertia(const fireball_absorb_lanes *lane, const fireball_params *args, int cell) {
    return args->air_mass + sum_of(lane, args->grid, FIREBALL_LOAD, cell);
}

INLINE void push_face(const fireball_absorb_lanes *lane, const fireball_params *args, int axis,
                      int cell) {
    const air_grid grid = args->grid;
    const int other = cell - AIR_STEP(grid, axis), face = axis * grid.stride + cell;
    const float momentum = sum_of(lane, grid, FIREBALL_PUSH + axis, other) +
                           sum_of(lane, grid, FIREBALL_PUSH + axis, cell);
    const float gain = momentum * FIREBALL_PUSH_RANGE *
                       reciprocal(inertia(lane, args, other) + inertia(lane, args, cell));
    lane->air_velocity[face] = canonical(
        only_if_open(lane->air_weights, grid, axis, cell, lane->air_velocity[face] + gain));
}

/* By the fourth power, taken implicitly so that it never passes the outside air's. */
INLINE float cooled(const fireball_params *args, float temperature) {
    const float glow = canonical(saturated(temperature * args->inverse_flame));
    return temperature * reciprocal(1.0f + args->cooling * glow * glow * glow);
}

INLINE void absorb(const fireball_absorb_lanes *lane, const fireball_params *args, int cell,
                   bool deep) {
    const air_grid grid = args->grid;
    push_face(lane, args, 0, cell);
    push_face(lane, args, 1, cell);
    if (deep)
        push_face(lane, args, 2, cell);

    const float burnt = sum_of(lane, grid, FIREBALL_BURNT, cell);
    lane->burnt[cell] = canonical(lane->burnt[cell] + burnt * args->kilograms);
    const float gas = burnt * args->swell, fresh = gas * reciprocal(1.0f + gas);
    const float taken = sum_of(lane, grid, FIREBALL_HEAT, cell) * FIREBALL_HEAT_RANGE *
                        reciprocal(inertia(lane, args, cell));
    const float temperature =
        lerp(cooled(args, lane->air_temperature[cell] - taken), args->flame, fresh);
    const float soot = lerp(lane->air_soot[cell], args->soot, fresh);
    const float source = lesser(gas * args->speed_per_cell, AIR_SOURCE_LIMIT);
    lane->air_temperature[cell] =
        canonical(only_in_air(lane->air_weights, grid, cell, temperature));
    lane->air_soot[cell] = canonical(only_in_air(lane->air_weights, grid, cell, soot));
    lane->air_source[cell] = canonical(only_in_air(lane->air_weights, grid, cell, source));
}

GRID_STAGE(fireball, absorb, STENCIL_GRAIN) {
    SIMD
    for (int element = work.begin; element < work.end; element++)
        absorb(lane, args, element + AIR_FIRST(args->grid), deep);
}
