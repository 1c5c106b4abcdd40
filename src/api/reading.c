/* Events, lanes, the hash and the report. */
#include "api/call.h"
#include "engine/effects.h"
#include "engine/trace.h"
#include "engine/world_system.h"
#include "formats/json.h"

#include <stdlib.h>

_Static_assert((int)BRS_LANE_FLOAT == LANE_FLOAT && (int)BRS_LANE_INT == LANE_INT &&
                   (int)BRS_LANE_UINT == LANE_UINT && (int)BRS_LANE_WORDS == LANE_STRUCT,
               "a lane's type is handed out as it is");

bool brs_get_event(const brs_world *self, size_t index, brs_event *result) {
    if (index >= self->running->events.count)
        return false;
    api_call call = call_begin();
    event own = self->running->events.items[index];
    const scene *owner = event_owner(self->scene, &own);
    *result = (brs_event){.time = scene_seconds(self->scene, own.time),
                          .system = owner->system->name,
                          .kind = trace_kind(owner, &own)->name,
                          .name = trace_object(owner, &own),
                          .object = own.object,
                          .position = {own.x, own.y, own.z},
                          .value = own.value};
    return call_end(&call, true, NULL);
}

brs_effects brs_get_effects(const brs_world *self) {
    api_call call = call_begin();
    const effect_levels now = effects_now(self->running);
    /* Volatile, so that it is rounded before the caller's mode comes back. */
    const volatile brs_effects levels = {now.lights, (float)now.flash, (float)now.trauma};
    call_end(&call, true, NULL);
    return levels;
}

const char *brs_lane_name(const brs_world *self, size_t index) {
    const plan *source = &self->running->plan;
    for (size_t i = 0; i < source->lane_count; i++)
        if ((source->lanes[i].kind & LANE_LASTING) && index-- == 0)
            return source->lanes[i].name;
    return NULL;
}

static bool read_lane(brs_world *self, const char *name, brs_lane *result, failure *why) {
    const lane *found = plan_find_lane(&self->running->plan, name);
    if (!found || !(found->kind & LANE_LASTING)) {
        const char *names[MAX_LANES + 1];
        size_t count = 0;
        while ((names[count] = brs_lane_name(self, count)))
            count++;
        return FAIL(why, FAILURE_INPUT, "no lane \"%.60s\"; %s", name,
                    text_advise(name, names, count).words);
    }
    lane_set wanted = {0};
    if (found->kind == LANE_STATE)
        lane_set_add(&wanted, (size_t)(found - self->running->plan.lanes));
    *result = (brs_lane){found->data, (brs_lane_type)found->type, found->count, found->planes,
                         PLANE_STRIDE(found->count)};
    return api_fetch(self, wanted, why);
}

bool brs_get_lane(brs_world *self, const char *name, brs_lane *result, brs_error *error) {
    api_call call = call_begin();
    return call_end(&call,
                    GIVEN_WORLD(call) && GIVEN(call, name) && GIVEN_AS(call, result, "lane") &&
                        read_lane(self, name, result, &call.why),
                    error);
}

bool brs_hash(brs_world *self, uint64_t *hash, brs_error *error) {
    api_call call = call_begin();
    const bool good = GIVEN_WORLD(call) && GIVEN(call, hash) && api_fetch_state(self, &call.why);
    if (good)
        *hash = world_hash(self->running);
    return call_end(&call, good, error);
}

char *brs_report(brs_world *self, brs_error *error) {
    api_call call = call_begin();
    json_t *result =
        GIVEN_WORLD(call) && api_fetch_state(self, &call.why) ? trace_result(self->running) : NULL;
    char *dumped = result ? json_as_text(result, JSON_STYLE, &call.why) : NULL;
    json_decref(result);
    call_end(&call, dumped != NULL, error);
    return dumped;
}
