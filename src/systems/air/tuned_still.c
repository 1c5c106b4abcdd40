/* With no wind and no moving lid, a step of air whose lanes are all zero leaves them so. */
#include "systems/air/tuned.h"

#include <string.h>

static bool is_driven(dispatch_run run, size_t index) {
    union {
        air_flow_params flow;
        air_rub_params rub;
    } params;
    memcpy(&params, run.first[index].arguments, sizeof params);
    if (run_has(run, index, air_advect_stage()))
        return params.flow.wind_x != 0 || params.flow.wind_y != 0;
    return run_has(run, index, air_rub_stage()) && params.rub.lid != 0;
}

size_t air_skip_when_still(tuned_form *target, dispatch_run rest) {
    if (!run_has(rest, 0, air_curl_stage()) && !run_has(rest, 0, air_advect_stage()))
        return 0;
    /* A step ends with the tracer's diffusion. */
    dispatch_run step = {rest.first, 0};
    for (size_t i = 0; i < rest.length; i++) {
        if (step.length && !run_has(rest, i, air_diffuse_stage()))
            break;
        if (is_driven(rest, i))
            return 0;
        step.length = run_has(rest, i, air_diffuse_stage()) ? i + 1 : 0;
    }
    if (!step.length)
        return 0;
    const lane *gate = form_add_lane(target, LANE_STRUCT, WORDS_OF(list_extent)),
               *tracer = run_lane(target, (dispatch_run){step.first + step.length - 1, 1}, "after");
    /* The arguments of both first stages begin with the grid. */
    form_add_dispatch(
        target, step, ALWAYS,
        (dispatch_request){
            air_notice_stage(), 1, 1, step.first->arguments, {{"tracer", tracer}, {"gate", gate}}});
    for (size_t i = 0; i < step.length; i++)
        form_keep_gated(target, &step.first[i], gate);
    return step.length;
}
