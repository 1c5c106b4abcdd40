/* Checkpoints, the checksum and the reset. */
#include "api/call.h"
#include "engine/checkpoint.h"

/* It may outlast its world, so it is no block of that world's heap. */
struct brs_checkpoint {
    heap_source source;
    brs_world *owner; /* NULL once that is destroyed */
    brs_checkpoint *next;
    checkpoint *state;
    event_counts events;
    uint64_t recording; /* which of its world's `mark` is of; 0 for none */
    recording_mark mark;
};

bool api_track(brs_world *self, failure *why) {
    if (self->changes)
        return true;
    size_t bytes = 0;
    void *heard = self->listener ? crater_listener_memory(self->listener, &bytes) : NULL;
    self->changes = tracker_create(self->running, heard, bytes, why);
    if (self->changes && self->listener)
        crater_listener_watch(self->listener, tracker_note_extra, self->changes);
    return self->changes != NULL;
}

static void note_reading(const brs_world *self, brs_checkpoint *kept) {
    kept->events = self->events;
    kept->recording = self->recordings;
    if (self->recording)
        kept->mark = recording_mark_now(self->recording);
}

static brs_checkpoint *create(brs_world *self, failure *why) {
    checkpoint *state = api_track(self, why) ? checkpoint_create(self->changes, why) : NULL;
    const heap_source source = heap_source_of(self->heap);
    brs_checkpoint *made = state ? heap_source_take(&source, sizeof *made) : NULL;
    if (!made) {
        checkpoint_destroy(state);
        return NULL;
    }
    *made = (brs_checkpoint){source, self, self->checkpoints, .state = state};
    self->checkpoints = made;
    note_reading(self, made);
    return made;
}

brs_checkpoint *brs_checkpoint_create(brs_world *self, brs_error *error) {
    api_call call = call_begin();
    brs_checkpoint *made = GIVEN_WORLD(call) ? create(self, &call.why) : NULL;
    call_end(&call, made != NULL, error);
    return made;
}

static bool check_owner(const brs_world *self, const brs_checkpoint *kept, failure *why) {
    return kept->owner == self ||
           FAIL(why, FAILURE_INPUT,
                "the checkpoint is of another world; a snapshot, from brs_save_bytes, can move a "
                "state between worlds");
}

/* Saving and loading only copy, but for a device's unfinished step and for a recording. */
static api_call begin_copying(const brs_world *self) {
    return call_begin_in_modes(self && (self->device.device || self->recording));
}

bool brs_checkpoint_save(brs_world *self, brs_checkpoint *kept, brs_error *error) {
    api_call call = begin_copying(self);
    const bool good = GIVEN_WORLD(call) && GIVEN_AS(call, kept, "checkpoint") &&
                      check_owner(self, kept, &call.why) && checkpoint_save(kept->state, &call.why);
    if (good)
        note_reading(self, kept);
    return call_end(&call, good, error);
}

static bool load(brs_world *self, brs_checkpoint *kept, failure *why) {
    if (!checkpoint_load(kept->state, why))
        return false;
    self->events = kept->events;
    if (!self->recording)
        return true;
    if (kept->recording == self->recordings)
        return recording_return(self->recording, kept->mark, why);
    if (!recording_restart(self->recording, why))
        return false;
    note_reading(self, kept);
    return true;
}

bool brs_checkpoint_load(brs_world *self, brs_checkpoint *kept, brs_error *error) {
    api_call call = begin_copying(self);
    return call_end(&call,
                    GIVEN_WORLD(call) && GIVEN_AS(call, kept, "checkpoint") &&
                        check_owner(self, kept, &call.why) && load(self, kept, &call.why),
                    error);
}

void brs_checkpoint_destroy(brs_checkpoint *kept) {
    if (!kept)
        return;
    api_call call = call_begin();
    if (kept->owner) {
        heap_enter(kept->owner->heap);
        brs_checkpoint **link = &kept->owner->checkpoints;
        while (*link != kept)
            link = &(*link)->next;
        *link = kept->next;
        checkpoint_destroy(kept->state);
    }
    const heap_source source = kept->source;
    heap_source_give(&source, kept, sizeof *kept);
    call_end(&call, true, NULL);
}

void api_end_rollback(brs_world *self) {
    for (brs_checkpoint *kept = self->checkpoints; kept; kept = kept->next) {
        checkpoint_destroy(kept->state);
        kept->owner = NULL;
    }
    tracker_destroy(self->changes);
}

bool brs_checksum(brs_world *self, uint64_t *checksum, brs_error *error) {
    api_call call = call_begin();
    const bool good = GIVEN_WORLD(call) && GIVEN(call, checksum) && api_track(self, &call.why) &&
                      tracker_catch_up(self->changes, &call.why) &&
                      api_fetch(self, tracker_unsummed(self->changes), &call.why);
    if (good)
        *checksum = tracker_checksum(self->changes);
    return call_end(&call, good, error);
}

/* The first state is built again, so that a world which is never reset keeps no copy of it. */
static bool reset(brs_world *self, failure *why) {
    world *fresh = world_create(self->scene, (world_options){.ref.threads = 1}, why);
    const bool good = fresh && world_fetch(self->running, 0, why);
    if (good)
        world_adopt(self->running, fresh, LANE_COMPARED);
    world_destroy(fresh);
    if (!good)
        return false;
    api_skip_damage(self);
    self->events = (event_counts){0};
    return world_advance(self->running, 0, 0, why) &&
           (!self->recording || recording_restart(self->recording, why));
}

bool brs_reset(brs_world *self, brs_error *error) {
    api_call call = call_begin();
    return call_end(&call, GIVEN_WORLD(call) && reset(self, &call.why), error);
}
