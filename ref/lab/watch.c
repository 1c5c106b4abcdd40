/* Blast detection. The detector's first half. A steady fire's baseline catches up with it and a
 * blast outruns its own, so a bin fires when its mean is far enough over its baseline. */
#include "ref/lab/heat.h"

INLINE float bin_mean(const float *temperature, air_grid grid, int bin_x, int bin_y) {
    const int x = bin_x * LAB_BIN_SIDE, y = bin_y * LAB_BIN_SIDE;
    const int columns = grid.columns - x < LAB_BIN_SIDE ? grid.columns - x : LAB_BIN_SIDE;
    const int rows = grid.rows - y < LAB_BIN_SIDE ? grid.rows - y : LAB_BIN_SIDE;
    float total = 0.0f;
    for (int row = 1; row <= rows; row++) {
        float row_total = 0.0f;
        for (int column = 1; column <= columns; column++)
            row_total += temperature[(y + row) * grid.pitch + x + column];
        total += row_total;
    }
    return total * reciprocal((float)(columns * rows));
}

REF_STAGE(lab, watch, 1024) {
    const uint now = work.substep + 1;
    const lab_tuning tuning = lane->tuning[0];
    const float ambient = ambient_at(&args->air, work.substep);
    for (int bin = work.begin; bin < work.end; bin++) {
        const float mean = bin_mean(lane->air_temperature, args->air.grid, bin % args->bin_columns,
                                    bin / args->bin_columns);
        const float excursion = mean - lane->baseline[bin];
        lane->baseline[bin] = canonical(lane->baseline[bin] + excursion * tuning.catch_up);

        const bool over = excursion > tuning.excursion;
        const bool fires = tuning.enabled != 0 && over &&
                           ambient + mean > tuning.least_temperature && lane->armed[bin] != 0 &&
                           now >= lane->ready[bin];
        if (fires)
            lane->ready[bin] = now + tuning.cooldown;
        if (fires || !over)
            lane->armed[bin] = !fires;
        lane->firing[bin] = fires ? excursion : 0.0f;
        lane->recent[bin] = now - lane->began[bin] < tuning.cooldown ? lane->began[bin] : 0;
    }
}
