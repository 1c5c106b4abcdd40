/* The blocks that a crater has lost. */
#include "api/call.h"

typedef struct {
    api_call *call;
    brs_damage_callback *callback;
    void *context;
} relay;

static const plan *crater_state(brs_world *self, size_t *part, failure *why) {
    return scene_find_part(self->scene, crater_system.name, part, why)
               ? &world_part(self->running, *part)->plan
               : NULL;
}

bool api_listen(brs_world *self, failure *why) {
    failure absent;
    size_t part = 0;
    const plan *state = crater_state(self, &part, &absent);
    self->listener = state ? crater_listen(state, why) : NULL;
    return !state || self->listener;
}

void api_skip_damage(brs_world *self) {
    failure absent;
    size_t part = 0;
    if (self->listener)
        crater_report_damage(self->listener, crater_state(self, &part, &absent), NULL, NULL);
}

/* The game's code runs in the game's own modes. */
static void pass_on(void *context, const crater_damage *damage) {
    const relay *to = context;
    const int32_t chunk[3] = {damage->chunk.x, damage->chunk.y, damage->chunk.z};
    os_restore_modes(&to->call->callers);
    to->callback(to->context, chunk, damage->places, damage->count);
    os_default_modes(&to->call->callers);
}

static bool report(brs_world *self, relay *to, failure *why) {
    size_t part = 0;
    const plan *state = crater_state(self, &part, why);
    if (!state)
        return false;
    const lane_set own = crater_damage_lanes(state);
    if (!api_fetch(self,
                   self->scene->part_count ? plan_part_lanes(&self->running->plan, part, own) : own,
                   why))
        return false;
    crater_report_damage(self->listener, state, pass_on, to);
    return true;
}

bool brs_read_damage(brs_world *self, brs_damage_callback *callback, void *context,
                     brs_error *error) {
    api_call call = call_begin();
    return call_end(&call,
                    GIVEN_WORLD(call) && GIVEN(call, callback) &&
                        report(self, &(relay){&call, callback, context}, &call.why),
                    error);
}
