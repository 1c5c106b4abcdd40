/* Effects, samples, lanes, the hash and the report. */
#include "api/call.h"
#include "engine/camera_effects.h"
#include "engine/trace.h"
#include "formats/json.h"

#include <math.h>
#include <stdlib.h>

_Static_assert((int)BRS_LANE_FLOAT == LANE_FLOAT && (int)BRS_LANE_INT == LANE_INT &&
                   (int)BRS_LANE_UINT == LANE_UINT && (int)BRS_LANE_WORDS == LANE_STRUCT,
               "a lane's type is handed out as it is");

brs_effects brs_get_effects(const brs_world *self) {
    api_call call = call_begin();
    const effect_levels now = effects_now(self->running);
    /* Volatile, so that it is rounded before the caller's mode comes back. */
    const volatile brs_effects levels = {now.lights, (float)now.flash, (float)now.trauma};
    call_end(&call, true, NULL);
    return levels;
}

static bool check_position(const float position[3], failure *why) {
    return (isfinite(position[0]) && isfinite(position[1]) && isfinite(position[2])) ||
           FAIL(why, FAILURE_INPUT, "the position must be finite");
}

bool brs_get_effects_at(const brs_world *self, const char *system, const float position[3],
                        brs_effects *effects, brs_error *error) {
    api_call call = call_begin();
    api_system found;
    const bool good = ENTER_WORLD(call) && GIVEN(call, position) && GIVEN(call, effects) &&
                      check_position(position, &call.why) &&
                      api_find_system(self, system, &found, &call.why);
    if (good) {
        const effect_levels now = effects_at(self->running, found.part, position);
        *effects = (brs_effects){now.lights, (float)now.flash, (float)now.trauma};
    }
    return call_end(&call, good, error);
}

static bool take_sample(brs_world *self, const char *system, const float position[3],
                        brs_point_sample *sample, failure *why) {
    api_system found;
    if (!check_position(position, why) || !api_find_system(self, system, &found, why))
        return false;
    if (!found.kind->sample)
        return FAIL(why, FAILURE_INPUT, "%s has no air to sample; lab and fireball have",
                    found.kind->name);
    if (!api_fetch_named(self, &found, found.kind->sampled_lanes, why))
        return false;
    const point_sample felt = found.kind->sample(found.setup, found.state, position);
    *sample = (brs_point_sample){{felt.push[0], felt.push[1], felt.push[2]}, felt.temperature};
    return true;
}

bool brs_sample(brs_world *self, const char *system, const float position[3],
                brs_point_sample *sample, brs_error *error) {
    api_call call = call_begin();
    return call_end(&call,
                    GIVEN_WORLD(call) && GIVEN(call, position) && GIVEN(call, sample) &&
                        take_sample(self, system, position, sample, &call.why),
                    error);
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
    dumped = api_hand_out(dumped, dumped ? strlen(dumped) + 1 : 0, &call.why);
    call_end(&call, dumped != NULL, error);
    return dumped;
}
