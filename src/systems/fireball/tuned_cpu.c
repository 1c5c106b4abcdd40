/* The fireball's tunings on `ref`. */
#include "core/common_stages.h"
#include "systems/air/tuned.h"
#include "systems/fireball/cpu_layout.h"
#include "systems/fireball/tuned.h"

static const stage_twin twins[] = {
    {fireball_exchange_stage, fireball_exchange_wide_stage},
    {fireball_absorb_stage, fireball_absorb_wide_stage},
    {fireball_displace_stage, fireball_displace_wide_stage},
    {fireball_move_stage, fireball_move_wide_stage},
    {0},
};

size_t fireball_widen(tuned_form *target, dispatch_run rest) {
    return air_use_twin(target, rest, twins);
}

/* Whether a stage between the clearing and the air's step does nothing while all is at rest. */
static bool can_rest(dispatch_run run, size_t index) {
    const stage *const known[] = {fireball_displace_stage(), fireball_stir_stage(),
                                  air_push_stage(),          fireball_exchange_stage(),
                                  fireball_announce_stage(), fireball_absorb_stage()};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (run_has(run, index, known[i]))
            return true;
    return false;
}

static void add_notices(tuned_form *target, dispatch_run run, const lane *gate) {
    for (size_t i = 0; i < run.length; i++) {
        const dispatch_run from = {run.first + i, run.length - i};
        if (run_has(run, i, fireball_displace_stage()))
            air_watch(target, from, ALWAYS, "displacement", gate);
        if (run_has(run, i, fireball_exchange_stage()))
            form_add_dispatch(target, from, ALWAYS,
                              (dispatch_request){fireball_notice_stage(),
                                                 from.first->count,
                                                 1,
                                                 from.first->arguments,
                                                 {{"gate", gate}}});
    }
}

size_t fireball_skip_when_unlit(tuned_form *target, dispatch_run rest) {
    if (!run_has(rest, 0, common_fill_stage()))
        return 0;
    size_t before = 1;
    while (can_rest(rest, before))
        before++;
    const dispatch_run step = air_undriven_step(rest, before);
    if (!step.length || !run_has(rest, before - 1, fireball_absorb_stage()))
        return 0;
    dispatch_run run = {rest.first, before + step.length};
    run.length += run_has(rest, run.length, fireball_move_stage());
    const lane *gate = air_add_gate(target, step);
    add_notices(target, run, gate);
    air_keep_gated(target, run, twins, gate);
    return run.length;
}
