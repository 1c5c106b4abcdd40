/* The detector's second half. A firing bin joins the newest recent event in or next to it. With
 * none, it begins one, unless a neighbour fires harder at the same time. */
#include "ref/lab/particle.h"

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
    const float side = args->cell * (float)LAB_BIN_SIDE;
    lane->events[args->first_slot + bin] = (event_slot){
        now,  LAB_BLAST_EVENT, -1, ((float)bin_x + 0.5f) * side, ((float)bin_y + 0.5f) * side,
        0.0f, excursion};
}

REF_STAGE(lab, merge, 65536) {
    for (int bin = part.begin; bin < part.end; bin++)
        if (lane->firing[bin] != 0.0f)
            merge(lane, args, bin, part.substep + 1);
}
