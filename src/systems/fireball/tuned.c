#include "systems/fireball/tuned.h"

#include "systems/air/tuned.h"
#include "systems/common/binning.h"
#include "systems/fireball/tuned_layout.h"

#include <string.h>

enum { TILE_SHIFT = 1, SORT_PERIOD = 4 }; /* fuel crosses a cell in a substep or two */

static size_t bin_exchange(tuned_form *target, dispatch_run rest) {
    if (!run_has(rest, 0, fireball_exchange_stage()))
        return 0;
    const dispatch_run run = {rest.first, 1};
    fireball_params params;
    memcpy(&params, run.first->arguments, sizeof params);
    const int cells[3] = {params.grid.columns, params.grid.rows, params.grid.layers};
    const lane *order = form_add_binning(target, run, cells, TILE_SHIFT, SORT_PERIOD);
    form_add_dispatch(
        target, run, ALWAYS,
        (dispatch_request){
            fireball_exchange_binned_stage(), run.first->count, 1, &params, {{"order", order}}});
    return run.length;
}

const form_tuning fireball_tunings[] = {
    {"binned", true, bin_exchange, {BINNING_STAGES, fireball_exchange_binned_stage}},
    {"idle", false, fireball_skip_when_unlit, {0}},
    {"wide", false, fireball_widen, {0}},
    AIR_TUNINGS,
    {0},
};
