#include "systems/common/binning.h"

enum { MOST_TILES = 1 << 18 }; /* one work group scans them */

static binning_params tiles_of(const lane *position, const int cells[3], int shift) {
    const binning_params made = {PLANE_STRIDE((int)position->count), shift, (cells[0] >> shift) + 1,
                                 (cells[1] >> shift) + 1, (cells[2] >> shift) + 1};
    return made.columns * made.rows * made.layers > MOST_TILES
               ? tiles_of(position, cells, shift + 1)
               : made;
}

const lane *form_add_binning(tuned_form *target, dispatch_run run, const int cells[3], int shift,
                             uint32_t period) {
    const lane *position = run_lane(target, run, "position");
    const binning_params params = tiles_of(position, cells, shift);
    const uint32_t particles = position->count,
                   tiles = (uint32_t)(params.columns * params.rows * params.layers);
    const lane *counts = form_add_lane(target, LANE_UINT, tiles),
               *starts = form_add_lane(target, LANE_UINT, tiles),
               *binned = form_add_lane(target, LANE_STRUCT, particles * WORDS_OF(binned_particle)),
               *order = form_add_lane(target, LANE_INT, particles);
    for (uint32_t i = 0; order && i < particles; i++)
        ((int *)order->data)[i] = (int)i;
    const dispatch_request steps[] = {
        {common_bin_stage(), particles, period, &params, {{"counts", counts}, {"binned", binned}}},
        {common_scan_bins_stage(),
         GROUP_SIZE,
         period,
         &params,
         {{"counts", counts}, {"starts", starts}}},
        {common_sort_bins_stage(),
         particles,
         period,
         &params,
         {{"binned", binned}, {"starts", starts}, {"order", order}}},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        form_add_dispatch(target, run, ALWAYS, steps[i]);
    return order;
}
