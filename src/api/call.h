/* What every function of the public API stands on. */
#ifndef API_CALL_H
#define API_CALL_H

#include "brisance/brisance.h"
#include "engine/devices.h"
#include "engine/recording.h"
#include "systems/crater/damage.h"

struct brs_vulkan {
    opened_device device;
};

struct brs_world {
    scene *scene;
    opened_device device;
    world *running;
    recording *recording;      /* or NULL */
    crater_listener *listener; /* if it has a crater */
    lane_set current;          /* fetched since the last step or command */
};

/* One call from the user's program, which runs in the default floating-point mode and locale. */
typedef struct {
    failure why;
    os_modes callers;
} api_call;

api_call call_begin(void);

/* Gives the caller's modes back, tells of a failure, and returns `good`. */
bool call_end(api_call *call, bool good, brs_error *error);

/* Fails the call if an argument is NULL, by its name in the public header. */
#define GIVEN_AS(call, argument, name) \
    ((argument) != NULL || FAIL(&(call).why, FAILURE_INPUT, "%s: %s is NULL", __func__, name))
#define GIVEN(call, argument) GIVEN_AS(call, argument, #argument)
/* It also waits for any step that brs_vulkan_step has left running. */
#define GIVEN_WORLD(call) \
    (GIVEN_AS(call, self, "world") && world_settle(self->running, &(call).why))

/* Makes the host's copy of those lanes current. */
bool api_fetch(brs_world *self, lane_set wanted, failure *why);
bool api_fetch_state(brs_world *self, failure *why);

/* Starts to note what a new world's crater loses. */
bool api_listen(brs_world *self, failure *why);

#endif
