/* The MacCormack corrector of ref/air/trace.h, for a register of cells. */
#ifndef REF_AIR_TUNED_CORRECTOR_H
#define REF_AIR_TUNED_CORRECTOR_H

#include "ref/air/tuned/sampling.h"

/* Where the air goes in a step, and the share of the round trip's loss that is made good. */
typedef struct {
    stencils ahead;
    floats share;
} round_trips;

INLINE floats depths_within(floats coordinate, int cells) {
    return wide_lesser(coordinate, (float)(cells + 1) - coordinate);
}

/* Finds the share, and returns the points ahead. */
INLINE wide3 set_out(round_trips *trip, const air_flow_params *args, wide3 point, wide3 velocity,
                     floats room, bool deep) {
    const wide3 shift = wide_travel(velocity, args->cells_per_speed, room);
    const wide3 ahead = {point.x + shift.x, point.y + shift.y, point.z + shift.z};
    const floats reach = wide_greater(
        wide_greater(wide_magnitude(shift.x), wide_magnitude(shift.y)), wide_magnitude(shift.z));
    const floats flat = wide_lesser(depths_within(ahead.x, args->grid.columns),
                                    depths_within(ahead.y, args->grid.rows));
    const floats inside =
        deep ? wide_lesser(flat, depths_within(ahead.z, args->grid.layers)) : flat;
    trip->share = 0.5f * wide_clamped(wide_lesser((room - 1.0f) - reach, inside), 0.0f, 1.0f);
    return ahead;
}

INLINE floats corrected(const float *before, const float *predicted, air_grid grid, int cell,
                        const round_trips *trip, bool deep) {
    const floats own = load_floats(predicted + cell);
    const floats loss = load_floats(before + cell) - values_at(predicted, grid, &trip->ahead, deep);
    floats low = own, high = own;
    const int axes = deep ? 3 : 2;
    UNROLL
    for (int axis = 0; axis < axes; axis++) {
        const floats behind = load_floats(predicted + cell - AIR_STEP(grid, axis)),
                     past = load_floats(predicted + cell + AIR_STEP(grid, axis));
        low = wide_lesser(low, wide_lesser(behind, past));
        high = wide_greater(high, wide_greater(behind, past));
    }
    return wide_lesser(wide_greater(own + trip->share * loss, low), high);
}

#endif
