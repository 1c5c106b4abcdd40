// Blast detection.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_detector_params, LAB_WATCH)

#include "lab/heat.glsl"

float bin_mean(air_grid grid, int bin_x, int bin_y) {
    int x = bin_x * LAB_BIN_SIDE, y = bin_y * LAB_BIN_SIDE;
    int columns = min(grid.columns - x, LAB_BIN_SIDE), rows = min(grid.rows - y, LAB_BIN_SIDE);
    float total = 0.0;
    for (int row = 1; row <= rows; row++) {
        float row_total = 0.0;
        for (int column = 1; column <= columns; column++)
            row_total += lane_air_temperature[(y + row) * grid.pitch + x + column];
        total += row_total;
    }
    return total * reciprocal(float(columns * rows));
}

void main() {
    int bin = this_element();
    if (bin >= element_count)
        return;
    uint now = substep + 1;
    lab_tuning tuning = lane_tuning[0];
    float mean = bin_mean(args.air.grid, bin % args.bin_columns, bin / args.bin_columns);
    float excursion = mean - lane_baseline[bin];
    lane_baseline[bin] = canonical(lane_baseline[bin] + excursion * tuning.catch_up);

    bool over = excursion > tuning.excursion;
    bool fires = tuning.enabled != 0 && over &&
                 ambient_at(args.air) + mean > tuning.least_temperature && lane_armed[bin] != 0 &&
                 now >= lane_ready[bin];
    if (fires)
        lane_ready[bin] = now + tuning.cooldown;
    if (fires || !over)
        lane_armed[bin] = fires ? 0 : 1;
    lane_firing[bin] = fires ? excursion : 0.0;
    lane_recent[bin] = now - lane_began[bin] < tuning.cooldown ? lane_began[bin] : 0;
}
