/* The air's tunings on `ref`. */
#include "systems/air/cpu_layout.h"
#include "systems/air/tuned.h"

#include <string.h>

static const stage_twin air_twins[] = {
    {air_advect_stage, air_advect_wide_stage},
    {air_carry_stage, air_carry_wide_stage},
    {air_convey_stage, air_convey_wide_stage},
    {air_maccormack_stage, air_maccormack_wide_stage},
    {air_maccormack_scalars_stage, air_maccormack_scalars_wide_stage},
    {air_correct_stage, air_correct_wide_stage},
    {common_fill_stage, air_refill_stage},
    {0},
};

/* The same dispatch, of its stage's twin if the table has one. */
static dispatch widened(const dispatch *call, const stage_twin *twins) {
    dispatch wide = *call;
    for (; twins && twins->plain; twins++)
        if (run_has((dispatch_run){call, 1}, 0, twins->plain()))
            wide.stage = twins->wide();
    return wide;
}

size_t air_use_twin(tuned_form *target, dispatch_run rest, const stage_twin *twins) {
    if (!rest.length)
        return 0;
    const dispatch wide = widened(rest.first, twins);
    if (wide.stage == rest.first->stage)
        return 0;
    form_keep_dispatch(target, ALWAYS, &wide);
    return 1;
}

size_t air_widen(tuned_form *target, dispatch_run rest) {
    return air_use_twin(target, rest, air_twins);
}

static bool is_driven(dispatch_run run, size_t index) {
    union {
        air_flow_params flow;
        air_rub_params rub;
    } params;
    memcpy(&params, run.first[index].arguments, sizeof params);
    if (run_has(run, index, air_advect_stage()) || run_has(run, index, air_maccormack_stage()))
        return params.flow.wind_x != 0 || params.flow.wind_y != 0;
    return run_has(run, index, air_rub_stage()) && params.rub.lid != 0;
}

/* A step begins with confinement or advection, and ends with the tracer's diffusion. */
dispatch_run air_undriven_step(dispatch_run rest, size_t first) {
    if (!run_has(rest, first, air_curl_stage()) && !run_has(rest, first, air_advect_stage()))
        return (dispatch_run){0};
    dispatch_run step = {rest.first + first, 0};
    for (size_t i = first; i < rest.length; i++) {
        if (step.length && !run_has(rest, i, air_diffuse_stage()))
            break;
        if (is_driven(rest, i))
            return (dispatch_run){0};
        step.length = run_has(rest, i, air_diffuse_stage()) ? i + 1 - first : 0;
    }
    return step;
}

const lane *air_watch(tuned_form *target, dispatch_run run, turn_condition when, const char *slot,
                      const lane *gate) {
    const lane *watched = run_lane(target, run, slot);
    const air_notice_params params = {(int)(lane_bytes(watched) / sizeof(float)), gate == NULL};
    if (!gate)
        gate = form_add_lane(target, LANE_STRUCT, WORDS_OF(list_extent));
    form_add_dispatch(
        target, run, when,
        (dispatch_request){
            air_notice_stage(), 1, 1, &params, {{"watched", watched}, {"gate", gate}}});
    return gate;
}

const lane *air_add_gate(tuned_form *target, dispatch_run step) {
    const lane *gate = air_watch(target, step, ALWAYS, "velocity", NULL);
    air_watch(target, step, ALWAYS, "temperature", gate);
    air_watch(target, step, ALWAYS, "source", gate);
    return air_watch(target, (dispatch_run){step.first + step.length - 1, 1}, ALWAYS, "after",
                     gate);
}

void air_keep_gated(tuned_form *target, dispatch_run run, const stage_twin *own_twins,
                    const lane *gate) {
    for (size_t i = 0; i < run.length; i++) {
        const dispatch own = widened(&run.first[i], own_twins), wide = widened(&own, air_twins);
        form_keep_gated(target, &wide, gate);
    }
}

size_t air_skip_when_still(tuned_form *target, dispatch_run rest) {
    const dispatch_run step = air_undriven_step(rest, 0);
    if (step.length)
        air_keep_gated(target, step, NULL, air_add_gate(target, step));
    return step.length;
}
