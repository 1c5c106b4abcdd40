/* The detector's second half. A firing bin joins the newest recent event in or next to it. With
 * none, it begins one, unless a neighbour fires harder at the same time. */
#include "ref/lab/particle.h"

/* In cells, along one axis. The last bin may be cut short by the world's edge. */
INLINE float middle_of(int bin, int cells) {
    const int begin = bin * LAB_BIN_SIDE,
              end = begin + LAB_BIN_SIDE < cells ? begin + LAB_BIN_SIDE : cells;
    return 0.5f * (float)(begin + end);
}

INLINE void merge(const lab_merge_lanes *lane, const lab_detector_params *args, int bin, uint now) {
    const float excursion = lane->firing[bin];
    const int bin_x = bin % args->bin_columns, bin_y = bin / args->bin_columns;
    uint joined = 0;
    bool outdone = false;
    for (int y = bin_y > 0 ? bin_y - 1 : 0; y <= bin_y + 1 && y < args->bin_rows; y++)
        for (int x = bin_x > 0 ? bin_x - 1 : 0; x <= bin_x + 1 && x < args->bin_columns; x++) {
            const int other = y * args->bin_columns + x;
            joined = lane->recent[other] > joined ? lane->recent[other] : joined;
            if (lane->firing[other] > excursion ||
                (lane->firing[other] == excursion && other < bin))
                outdone = true;
        }
    lane->began[bin] = joined != 0 ? joined : now;
    if (joined != 0 || outdone)
        return;
    const float x = middle_of(bin_x, args->air.grid.columns) * args->cell;
    const float y = middle_of(bin_y, args->air.grid.rows) * args->cell;
    lane->events[args->first_slot + bin] =
        (event_slot){now, LAB_BLAST_EVENT, -1, x, y, 0.0f, excursion};
}

REF_STAGE(lab, merge, 65536) {
    for (int bin = work.begin; bin < work.end; bin++)
        if (lane->firing[bin] != 0.0f)
            merge(lane, args, bin, work.substep + 1);
}
