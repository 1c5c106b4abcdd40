/* What every function of the public API stands on. */
#ifndef API_CALL_H
#define API_CALL_H

#include "brisance/brisance.h"
#include "core/heap.h"
#include "engine/devices.h"
#include "engine/recording.h"
#include "engine/tracker.h"
#include "systems/crater/damage.h"

struct brs_vulkan {
    opened_device device;
};

/* Events are numbered from the world's start. The first of those that are drained are also gone
 * from its list; the rest stay there for as long as effects and couplings look back. */
typedef struct {
    size_t drained, forgotten;
} event_counts;

struct brs_world {
    heap *heap;
    scene *scene;
    opened_device device;
    world *running;
    recording *recording;      /* or NULL */
    uint64_t recordings;       /* how many have been started */
    crater_listener *listener; /* if it has a crater */
    lane_set host_lanes;       /* that no stage writes, and so are never fetched */
    event_counts events;
    tracker *changes;            /* or NULL, until something needs it */
    brs_checkpoint *checkpoints; /* a list */
    struct draft *draft;         /* room for a typed command */
};

/* One call from the user's program, which runs in the default floating-point mode and locale. */
typedef struct {
    failure why;
    bool has_changed_modes;
    os_modes callers;
    heap *outer; /* the thread's, before it */
} api_call;

api_call call_begin(void);
/* A call that touches no real number may stay in the caller's modes, and save 0.3 microseconds. */
api_call call_begin_in_modes(bool default_modes);

/* Gives the caller's modes back, tells of a failure, and returns `good`. */
bool call_end(api_call *call, bool good, brs_error *error);

/* Fails the call if an argument is NULL, by its name in the public header. */
#define GIVEN_AS(call, argument, name) \
    ((argument) != NULL || FAIL(&(call).why, FAILURE_INPUT, "%s: %s is NULL", __func__, name))
#define GIVEN(call, argument) GIVEN_AS(call, argument, #argument)
/* Also has the rest of the call use that world's heap. Whatever may allocate or free for a world
 * must come after it. */
#define ENTER_WORLD(call) (GIVEN_AS(call, self, "world") && (heap_enter(self->heap), true))
/* It also waits for any step that brs_vulkan_step has left running. */
#define GIVEN_WORLD(call) (ENTER_WORLD(call) && world_settle(self->running, &(call).why))

/* A block of the world's heap, as one that brs_free takes. It frees the first, which may be NULL.
 */
void *api_hand_out(void *memory, size_t size, failure *why);

/* Carries a command out, and records it. */
bool api_send(brs_world *self, command *given, failure *why);

/* One system of a world. */
typedef struct {
    size_t part;
    const system_kind *kind;
    const void *setup;
    const plan *state;
} api_system;

bool api_find_system(const brs_world *self, const char *name, api_system *found, failure *why);

/* Makes the host's copy current of those of its lanes that exist. `names` ends with NULL. */
bool api_fetch_named(brs_world *self, const api_system *system, const char *const *names,
                     failure *why);

/* Makes the host's copy of those lanes current. */
bool api_fetch(brs_world *self, lane_set wanted, failure *why);
/* The same for all the state. It downloads every page, so a hash does not rest on the tracker. */
bool api_fetch_state(brs_world *self, failure *why);

/* Starts to note what a new world's crater loses. */
bool api_listen(brs_world *self, failure *why);
/* Drops what is unread of that, going by the host's copy. */
void api_skip_damage(brs_world *self);

/* From now on `changes` notes what the world's jobs write. */
bool api_track(brs_world *self, failure *why);
/* Empties the checkpoints of a world that is ending, and stops tracking it. */
void api_end_rollback(brs_world *self);

#endif
