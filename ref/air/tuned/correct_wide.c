/* air.correct, a register of cells at a time. Cells 2p - 1 and 2p have parent p. */
#include "ref/air/tuned/sampling.h"

/* The first half of a register's values, each twice. */
INLINE floats doubled(const float *first) {
#if WIDTH == 8
    const floats values = _mm256_castps128_ps256(_mm_loadu_ps(first));
    return SHUFFLE(values, values, 0, 0, 1, 1, 2, 2, 3, 3);
#else
    return (floats){first[0], first[0], first[1], first[1]};
#endif
}

INLINE void correct_one(const air_correct_wide_lanes *lane, air_grid grid, int cell, float parent) {
    lane->pressure[cell] =
        canonical(only_in_air(lane->weights, grid, cell, lane->pressure[cell] + parent));
}

REF_TUNED_STAGE(air, correct_wide, STENCIL_GRAIN) {
    FOR_EACH_ROW (row, args->grid, work) {
        const int first = cell_at(args->grid, 0, row.y, row.z);
        const float *parents =
            lane->coarse_pressure + cell_at(args->coarse, 0, (row.y + 1) / 2, (row.z + 1) / 2);
        int x = row.begin;
        if (x % 2 == 0) {
            correct_one(lane, args->grid, first + x, parents[x / 2]);
            x++;
        }
        for (; x + WIDTH <= row.end; x += WIDTH) {
            float *pressure = lane->pressure + first + x;
            const ints in_air =
                wide_weight(lane->weights, args->grid, AIR_INVERSE_SUM, first + x) > 0.0f;
            store_floats(pressure,
                         wide_canonical(where(in_air, load_floats(pressure) +
                                                          doubled(parents + (x + 1) / 2))));
        }
        for (; x < row.end; x++)
            correct_one(lane, args->grid, first + x, parents[(x + 1) / 2]);
    }
}
