/* fireball.absorb. Most cells are owed nothing, and only cool; the plain stage takes the others. */
#include "ref/air/tuned/sampling.h"
#include "systems/fireball/cpu_layout.h"

/* A particle that gives a cell no load gives it nothing else, but for the first ghost cell. */
INLINE bool is_owed(const fireball_absorb_wide_lanes *lane, air_grid grid, int cell) {
    const int *load = lane->deposit + FIREBALL_LOAD * grid.stride + cell;
    return cell == AIR_FIRST(grid) ||
           is_any((load_ints(load) | load_ints(load - 1) | load_ints(load - grid.pitch) |
                   load_ints(load - grid.slab)) != 0);
}

/* Walls may have moved since the air's last step. */
INLINE void keep_where(ints open, float *values) {
    const floats before = load_floats(values);
    if (is_any(~open & ((ints)before != 0)))
        store_floats(values, where(open, before));
}

INLINE void cool(const fireball_absorb_wide_lanes *lane, const fireball_params *args, int cell) {
    const air_grid grid = args->grid;
    for (int axis = 0; axis < (grid.slab ? 3 : 2); axis++)
        keep_where(wide_weight(lane->air_weights, grid, AIR_FACE(axis), cell) > 0.0f,
                   lane->air_velocity + axis * grid.stride + cell);
    const ints in_air = wide_weight(lane->air_weights, grid, AIR_INVERSE_SUM, cell) > 0.0f;
    const floats before = load_floats(lane->air_temperature + cell);
    const floats glow = wide_canonical(wide_clamped(before * args->inverse_flame, 0.0f, 1.0f));
    const floats cooled = before * wide_reciprocal(1.0f + args->cooling * glow * glow * glow);
    store_floats(lane->air_temperature + cell, wide_canonical(where(in_air, cooled)));
    keep_where(in_air, lane->air_soot + cell);
    store_floats(lane->air_source + cell, splat(0.0f));
}

REF_TUNED_STAGE(fireball, absorb_wide, STENCIL_GRAIN) {
    int done = work.begin;
    for (int element = work.begin; element + WIDTH <= work.end; element += WIDTH) {
        if (is_owed(lane, args->grid, element + AIR_FIRST(args->grid)))
            continue;
        RUN_PLAIN(fireball, absorb, FIREBALL_ABSORB, args, done, element);
        cool(lane, args, element + AIR_FIRST(args->grid));
        done = element + WIDTH;
    }
    RUN_PLAIN(fireball, absorb, FIREBALL_ABSORB, args, done, work.end);
}
