#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_detector_params, LAB_MERGE)

float middle_of(int bin, int cells) {
    int begin = bin * LAB_BIN_SIDE, end = min(begin + LAB_BIN_SIDE, cells);
    return 0.5 * float(begin + end);
}

void main() {
    int bin = this_element();
    if (bin >= element_count || lane_firing[bin] == 0.0)
        return;
    uint now = substep + 1;
    float excursion = lane_firing[bin];
    int bin_x = bin % args.bin_columns, bin_y = bin / args.bin_columns;
    uint joined = 0;
    bool outdone = false;
    for (int y = max(bin_y - 1, 0); y <= min(bin_y + 1, args.bin_rows - 1); y++)
        for (int x = max(bin_x - 1, 0); x <= min(bin_x + 1, args.bin_columns - 1); x++) {
            int other = y * args.bin_columns + x;
            joined = max(joined, lane_recent[other]);
            if (lane_firing[other] > excursion || (lane_firing[other] == excursion && other < bin))
                outdone = true;
        }
    lane_began[bin] = joined != 0 ? joined : now;
    if (joined != 0 || outdone)
        return;
    float x = middle_of(bin_x, args.air.grid.columns) * args.cell;
    float y = middle_of(bin_y, args.air.grid.rows) * args.cell;
    lane_events[args.first_slot + bin] = event_slot(now, LAB_BLAST_EVENT, -1, x, y, 0.0, excursion);
}
