#include "systems/lab/tuned.h"

#include "core/common_stages.h"
#include "systems/air/tuned.h"
#include "systems/common/binning.h"
#include "systems/lab/tuned_layout.h"

#include <string.h>

enum { TILE_SHIFT = 2 };

enum { GATHER, MOVE, BURN, VENT, FUSED_STAGES };

static lab_params params_of(const dispatch *call) {
    lab_params params;
    memcpy(&params, call->arguments, sizeof params);
    return params;
}

static const lane *add_index(tuned_form *target, const dispatch *scatter) {
    const lab_params params = params_of(scatter);
    return form_add_binning(target, (dispatch_run){scatter, 1},
                            (int[3]){(int)params.columns, (int)params.rows, 0}, TILE_SHIFT,
                            LAB_SORT_PERIOD);
}

static void add_binned_scatter(tuned_form *target, const dispatch *scatter, const lane *order,
                               turn_condition when) {
    form_add_dispatch(
        target, (dispatch_run){scatter, 1}, when,
        (dispatch_request){
            lab_scatter_binned_stage(), scatter->count, 1, scatter->arguments, {{"order", order}}});
}

static size_t bin_scatter(tuned_form *target, dispatch_run rest) {
    if (!run_has(rest, 0, lab_scatter_stage()))
        return 0;
    add_binned_scatter(target, rest.first, add_index(target, rest.first), ALWAYS);
    return 1;
}

/* How many of the four stages follow one another from the run's start, if at least three do. */
static size_t fusable_stages(dispatch_run run) {
    const bool moves =
        run_has(run, MOVE, lab_move_stage()) || run_has(run, MOVE, lab_sweep_stage());
    if (!run_has(run, GATHER, lab_gather_stage()) || !moves ||
        !run_has(run, BURN, lab_burn_stage()))
        return 0;
    return run_has(run, VENT, lab_vent_stage()) ? FUSED_STAGES : VENT;
}

/* With no `order`, it does not scatter. A slot that it will not use gets a lane of one value. */
static void add_advance(tuned_form *target, dispatch_run fused, turn_condition when,
                        const lane *order, const lane *next_grid) {
    const lab_advance_params params = {params_of(fused.first),
                                       run_has(fused, MOVE, lab_sweep_stage()),
                                       fused.length == FUSED_STAGES, order != NULL};
    dispatch_request request = {lab_advance_stage(), fused.first->count, .arguments = &params};
    const struct {
        const char *slot;
        lane_type type;
        const lane *lane;
    } optional[] = {{"order", LANE_INT, order},     {"next_grid", LANE_INT, next_grid},
                    {"distance", LANE_FLOAT, NULL}, {"centre", LANE_FLOAT, NULL},
                    {"puff", LANE_FLOAT, NULL},     {"launch", LANE_FLOAT, NULL},
                    {"tally", LANE_STRUCT, NULL}};
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        const lane *bound =
            optional[i].lane ? optional[i].lane : run_lane(target, fused, optional[i].slot);
        request.bind[i].slot = optional[i].slot;
        request.bind[i].lane = bound ? bound : form_add_lane(target, optional[i].type, 1);
    }
    form_add_dispatch(target, fused, when, request);
}

/* From the clearing of the grid to venting. One pass over the particles ends a substep and scatters
 * for the next: Wang et al., "A Massively Parallel and Scalable Multi-GPU Material Point Method",
 * 2020. */
static size_t fuse_across_substeps(tuned_form *target, dispatch_run rest) {
    if (!run_has(rest, 0, common_fill_stage()) || !run_has(rest, 1, lab_scatter_stage()))
        return 0;
    const dispatch *scatter = rest.first + 1;
    dispatch_run fused = rest;
    while (fused.length && !fusable_stages(fused))
        fused = (dispatch_run){fused.first + 1, fused.length - 1};
    fused.length = fusable_stages(fused);
    const dispatch_run run = {rest.first, (size_t)(fused.first - rest.first) + fused.length};
    if (fused.length < FUSED_STAGES || run_is_disturbed(target, run, scatter))
        return 0;
    const uint32_t sums = run_lane(target, run, "grid")->count;
    const lane *order = add_index(target, scatter),
               *next_grid = form_add_lane(target, LANE_INT, sums);
    form_keep_dispatch(target, UNLESS_TAKING_OVER, run.first);
    add_binned_scatter(target, scatter, order, UNLESS_TAKING_OVER);
    form_add_dispatch(
        target, run, IF_TAKING_OVER,
        (dispatch_request){
            lab_take_grid_stage(), sums, 1, scatter->arguments, {{"next_grid", next_grid}}});
    for (const dispatch *between = scatter + 1; between < fused.first; between++)
        form_keep_dispatch(target, ALWAYS, between);
    add_advance(target, fused, UNLESS_HANDING_OVER, NULL, NULL);
    add_advance(target, fused, IF_HANDING_OVER, order, next_grid);
    return run.length;
}

static size_t fuse(tuned_form *target, dispatch_run rest) {
    const dispatch_run fused = {rest.first, fusable_stages(rest)};
    if (!fused.length)
        return fuse_across_substeps(target, rest);
    add_advance(target, fused, ALWAYS, NULL, NULL);
    return fused.length;
}

const form_tuning lab_tunings[] = {
    {"fused", true, fuse, {lab_advance_stage, lab_take_grid_stage}},
    {"binned", true, bin_scatter, {BINNING_STAGES, lab_scatter_binned_stage}},
    {"idle", false, lab_skip_when_cold, {0}},
    {"wide", false, lab_widen, {0}},
    AIR_TUNINGS,
    {0},
};
