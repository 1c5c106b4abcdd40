/* Time and commands: all that changes a world. */
#include "api/call.h"
#include "formats/yaml.h"

#include <math.h>

static bool advance(brs_world *self, uint32_t substeps, failure *why) {
    if (substeps == 0)
        return true;
    return self->recording ? recording_advance(self->recording, substeps, why)
                           : world_advance(self->running, substeps, 0, why);
}

bool brs_step(brs_world *self, uint32_t substeps, brs_error *error) {
    api_call call = call_begin();
    return call_end(&call, GIVEN_WORLD(call) && advance(self, substeps, &call.why), error);
}

static bool advance_to(brs_world *self, double seconds, failure *why) {
    const double substep = floor(seconds / scene_seconds(self->scene, 1) + 0.5);
    if (!(substep <= SCENE_MAX_SUBSTEPS))
        return FAIL(why, FAILURE_INPUT, "the time is %g; expected at most %g s", seconds,
                    scene_seconds(self->scene, SCENE_MAX_SUBSTEPS));
    return advance(self, (uint32_t)fmax(substep - self->running->substep, 0), why);
}

bool brs_step_to(brs_world *self, double seconds, brs_error *error) {
    api_call call = call_begin();
    return call_end(&call, GIVEN_WORLD(call) && advance_to(self, seconds, &call.why), error);
}

uint32_t brs_substeps(const brs_world *self) {
    return self->running->substep;
}

static double seconds_of(const brs_world *self, uint32_t substeps) {
    api_call call = call_begin();
    const volatile double seconds =
        scene_seconds(self->scene, substeps); /* before the mode changes */
    call_end(&call, true, NULL);
    return seconds;
}

double brs_time(const brs_world *self) {
    return seconds_of(self, self->running->substep);
}

double brs_substep_seconds(const brs_world *self) {
    return seconds_of(self, 1);
}

bool brs_finished(const brs_world *self) {
    return self->running->substep >= self->scene->substeps || world_is_done(self->running);
}

bool api_send(brs_world *self, command *given, failure *why) {
    return self->recording ? recording_command(self->recording, given, why)
                           : world_command(self->running, given, why);
}

/* `position` and `keys` may each be NULL. */
static bool send_with(brs_world *self, command *given, const float *position, const char *keys,
                      failure *why) {
    node *parsed = keys ? yaml_parse(keys, strlen(keys), "keys", true, why) : NULL;
    if (position)
        memcpy(given->position, position, sizeof given->position);
    given->keys = parsed;
    const bool good = (parsed || !keys) && api_send(self, given, why);
    node_destroy(parsed);
    return good;
}

bool brs_blast(brs_world *self, const char *system, const float position[3], float radius,
               float strength, const char *keys, brs_error *error) {
    api_call call = call_begin();
    command given = {COMMAND_BLAST, .radius = radius, .strength = strength, .system = system};
    return call_end(&call,
                    GIVEN_WORLD(call) && GIVEN(call, position) &&
                        send_with(self, &given, position, keys, &call.why),
                    error);
}

bool brs_heat(brs_world *self, const char *system, const float position[3], float radius,
              float kelvin, brs_error *error) {
    api_call call = call_begin();
    command given = {COMMAND_HEAT, .radius = radius, .strength = kelvin, .system = system};
    return call_end(&call,
                    GIVEN_WORLD(call) && GIVEN(call, position) &&
                        send_with(self, &given, position, NULL, &call.why),
                    error);
}

bool brs_tune(brs_world *self, const char *system, const char *keys, brs_error *error) {
    api_call call = call_begin();
    command given = {COMMAND_TUNE, .system = system};
    return call_end(&call, GIVEN_WORLD(call) && send_with(self, &given, NULL, keys, &call.why),
                    error);
}

bool brs_spawn(brs_world *self, const char *system, const char *keys, uint32_t *object,
               brs_error *error) {
    api_call call = call_begin();
    command given = {COMMAND_SPAWN, .system = system};
    const bool good = GIVEN_WORLD(call) && send_with(self, &given, NULL, keys, &call.why);
    if (good && object)
        *object = given.object;
    return call_end(&call, good, error);
}

bool brs_edit(brs_world *self, const char *system, uint32_t object, const char *keys,
              brs_error *error) {
    api_call call = call_begin();
    command given = {COMMAND_EDIT, .object = object, .system = system};
    return call_end(&call, GIVEN_WORLD(call) && send_with(self, &given, NULL, keys, &call.why),
                    error);
}

bool brs_remove(brs_world *self, const char *system, uint32_t object, brs_error *error) {
    api_call call = call_begin();
    command given = {COMMAND_REMOVE, .object = object, .system = system};
    return call_end(&call, GIVEN_WORLD(call) && api_send(self, &given, &call.why), error);
}

static node *list_of(const char *const *names, failure *why) {
    const place at = {.origin = "names"};
    node *list = node_create(NODE_LIST, NULL, at, why);
    for (; list && *names; names++) {
        node *item = node_create(NODE_SCALAR, *names, at, why);
        if (!item || !node_append(list, NULL, at, item, why)) {
            node_destroy(list);
            return NULL;
        }
    }
    return list;
}

bool brs_fill(brs_world *self, const char *system, const int32_t corner[3], const int32_t size[3],
              const char *const *names, const uint16_t *cells, brs_error *error) {
    api_call call = call_begin();
    node *list = GIVEN_WORLD(call) && GIVEN(call, corner) && GIVEN(call, size) && GIVEN(call, names)
                     ? list_of(names, &call.why)
                     : NULL;
    if (!list)
        return call_end(&call, false, error);
    command given = {COMMAND_FILL, .keys = list, .cells = cells, .system = system};
    memcpy(given.corner, corner, sizeof given.corner);
    memcpy(given.size, size, sizeof given.size);
    const bool good = api_send(self, &given, &call.why);
    node_destroy(list);
    return call_end(&call, good, error);
}
