/* The lab's tunings on `ref`. */
#include "core/common_stages.h"
#include "systems/air/tuned.h"
#include "systems/lab/cpu_layout.h"
#include "systems/lab/play_layout.h"
#include "systems/lab/tuned.h"

#include <string.h>

static const stage_twin twins[] = {{lab_exchange_stage, lab_exchange_wide_stage}, {0}};

/* The clearing of the deposits, lab.exchange and lab.absorb. lab.blow may follow, but no heater. */
enum { TRADING_STAGES = 3 };

size_t lab_skip_when_cold(tuned_form *target, dispatch_run rest) {
    const bool blows = run_has(rest, TRADING_STAGES, lab_blow_stage());
    const dispatch_run step = air_undriven_step(rest, TRADING_STAGES + (size_t)blows);
    const dispatch_run run = {rest.first, TRADING_STAGES + (size_t)blows + step.length};
    if (!step.length || !run_has(rest, 0, common_fill_stage()) ||
        !run_has(rest, 1, lab_exchange_stage()) || !run_has(rest, 2, lab_absorb_stage()))
        return 0;
    const dispatch *exchange = rest.first + 1;
    const lane *gate = air_add_gate(target, step);
    if (blows)
        air_watch(target, run, ALWAYS, "wind", gate);
    form_add_dispatch(
        target, (dispatch_run){exchange, 1}, ALWAYS,
        (dispatch_request){
            lab_notice_stage(), exchange->count, 1, exchange->arguments, {{"gate", gate}}});
    air_keep_gated(target, run, twins, gate);
    return run.length;
}

/* Between the turns of a job, only the wave's source is written. */
static void add_gated_wave(tuned_form *target, dispatch_run wave) {
    const lane *gate = air_watch(target, wave, UNLESS_TAKING_OVER, "wave_pressure", NULL);
    air_watch(target, wave, UNLESS_TAKING_OVER, "wave_flux", gate);
    air_keep_gated(target, wave, NULL, air_watch(target, wave, ALWAYS, "wave_source", gate));
}

static void add_on_spans(tuned_form *target, const dispatch *call, const stage *declared,
                         const lane *spans) {
    form_add_dispatch(
        target, (dispatch_run){call, 1}, ALWAYS,
        (dispatch_request){declared, call->count, 1, call->arguments, {{"spans", spans}}});
}

/* Only a turn that takes over knows that the grid is zero outside the spans. */
static const lane *add_clearing(tuned_form *target, dispatch_run run, const dispatch *accelerate) {
    lab_params params;
    memcpy(&params, accelerate->arguments, sizeof params);
    const lab_clear_params nodes = {params.node_pitch, (int)accelerate->count};
    const uint32_t bands = accelerate->count / (uint32_t)params.node_pitch / LAB_BAND_ROWS + 1;
    const lane *spans = form_add_lane(target, LANE_STRUCT, bands * WORDS_OF(lab_span));
    form_keep_dispatch(target, UNLESS_TAKING_OVER, run.first);
    form_add_dispatch(
        target, run, ALWAYS,
        (dispatch_request){
            lab_clear_spans_stage(), accelerate->count, 1, &nodes, {{"spans", spans}}});
    return spans;
}

static void add_advance(tuned_form *target, dispatch_run fused) {
    lab_advance_wide_params params = {.sweeps = run_has(fused, 1, lab_sweep_stage())};
    memcpy(&params.plain, fused.first->arguments, sizeof params.plain);
    const lane *distance =
        params.sweeps ? run_lane(target, fused, "distance") : form_add_lane(target, LANE_FLOAT, 1);
    form_add_dispatch(
        target, fused, ALWAYS,
        (dispatch_request){
            lab_advance_wide_stage(), fused.first->count, 1, &params, {{"distance", distance}}});
}

/* From the clearing of the grid to burning, or else one stage. */
size_t lab_widen(tuned_form *target, dispatch_run rest) {
    if (!run_has(rest, 0, common_fill_stage()) || !run_has(rest, 1, lab_scatter_stage()))
        return air_use_twin(target, rest, twins);
    const bool has_wave = run_has(rest, 2, lab_drive_stage()) &&
                          run_has(rest, 3, lab_compress_stage()) &&
                          run_has(rest, 4, lab_thrust_stage());
    const size_t gather = has_wave ? 6 : 3;
    if (!run_has(rest, gather - 1, lab_accelerate_stage()) ||
        !run_has(rest, gather, lab_gather_stage()) ||
        !(run_has(rest, gather + 1, lab_move_stage()) ||
          run_has(rest, gather + 1, lab_sweep_stage())) ||
        !run_has(rest, gather + 2, lab_burn_stage()))
        return 0;
    const dispatch_run run = {rest.first, gather + 3};
    const lane *spans = add_clearing(target, run, &run.first[gather - 1]);
    add_on_spans(target, &run.first[1], lab_scatter_wide_stage(), spans);
    if (has_wave) {
        add_gated_wave(target, (dispatch_run){run.first + 2, 2});
        add_on_spans(target, &run.first[4], lab_thrust_spans_stage(), spans);
    }
    add_on_spans(target, &run.first[gather - 1], lab_accelerate_spans_stage(), spans);
    add_advance(target, (dispatch_run){run.first + gather, 3});
    return run.length;
}
