/* Steps that are not waited for, and lanes where they lie on the device. */
#include "api/call.h"
#include "brisance/vulkan.h"

static bool is_on_vulkan(const brs_world *self, const char *function, failure *why) {
    return self->device.device ||
           FAIL(why, FAILURE_INPUT,
                "%s: the world is on BRS_BACKEND_REF; make it with BRS_BACKEND_VULKAN or `vulkan`",
                function);
}

/* Unlike GIVEN_WORLD, it does not wait. */
#define GIVEN_VULKAN_WORLD(call) (ENTER_WORLD(call) && is_on_vulkan(self, __func__, &(call).why))

static bool send(brs_world *self, uint32_t substeps, failure *why) {
    /* A recording needs each substep's hash. */
    return self->recording && substeps ? recording_advance(self->recording, substeps, why)
                                       : world_send(self->running, substeps, why);
}

bool brs_vulkan_step(brs_world *self, uint32_t substeps, brs_error *error) {
    api_call call = call_begin();
    return call_end(&call, GIVEN_VULKAN_WORLD(call) && send(self, substeps, &call.why), error);
}

bool brs_vulkan_wait(brs_world *self, brs_error *error) {
    api_call call = call_begin();
    return call_end(&call, GIVEN_VULKAN_WORLD(call) && world_settle(self->running, &call.why),
                    error);
}

bool brs_vulkan_poll(brs_world *self, bool *done, brs_error *error) {
    api_call call = call_begin();
    const bool good =
        GIVEN_VULKAN_WORLD(call) && GIVEN(call, done) && world_poll(self->running, &call.why);
    if (good)
        *done = self->running->running_count == 0;
    return call_end(&call, good, error);
}

static bool find_lane(const brs_world *self, const char *name, brs_vulkan_lane *result,
                      failure *why) {
    const plan *source = &self->running->plan;
    const lane *found = plan_find_lane(source, name);
    if (!found || !(found->kind & LANE_LASTING)) {
        const char *names[MAX_LANES + 1];
        size_t count = 0;
        while ((names[count] = brs_lane_name(self, count)))
            count++;
        return FAIL(why, FAILURE_INPUT, "no lane \"%.60s\"; %s", name,
                    text_advise(name, names, count).words);
    }
    backend *runner = self->running->backend;
    const uint64_t handle = runner->lane_buffer(runner, (size_t)(found - source->lanes));
    *result = (brs_vulkan_lane){.size = lane_bytes(found),
                                .type = (brs_lane_type)found->type,
                                .count = found->count,
                                .components = found->planes,
                                .stride = PLANE_STRIDE(found->count)};
    memcpy(&result->buffer, &handle, sizeof handle); /* a pointer or an integer, of 64 bits */
    return true;
}

bool brs_vulkan_get_lane(brs_world *self, const char *name, brs_vulkan_lane *result,
                         brs_error *error) {
    api_call call = call_begin();
    return call_end(&call,
                    GIVEN_VULKAN_WORLD(call) && GIVEN(call, name) &&
                        GIVEN_AS(call, result, "lane") && find_lane(self, name, result, &call.why),
                    error);
}
