#include "engine/checkpoint.h"

#include <string.h>

enum { BATCHED_RANGES = 128, ZERO_TEST_BYTES = 4096 };

/* What a world, or a part of one, keeps beside its lanes. */
typedef struct {
    one_shot *queued;
    size_t queued_count;
    event_list events;
} host_state;

struct checkpoint {
    tracker *changes;
    page_versions versions;
    uint64_t saved_at; /* the tracker's latest version then; 0 before the first save */
    /* For each span. Beside a device's store, only what commands and reports read is here too. */
    lane copies[MAX_LANES + 1];
    lane_store *store;
    uint32_t substep;
    host_state hosts[PLAN_MAX_PARTS + 1]; /* the whole's, then the parts' */
};

/* One save or load. */
typedef struct {
    checkpoint *kept;
    bool restores, good;
    failure *why;
    lane_set stale; /* on the host, where commands would read them */
    lane_range ranges[BATCHED_RANGES];
    size_t range_count;
} transfer;

lane_set checkpoint_host_lanes(const plan *source) {
    lane_set lanes = plan_select(source, LANE_STATE);
    for (uint32_t i = 0; i < source->dispatch_count; i++) {
        const lane_set written = plan_touched(source, &(task){.dispatch = i}, 1, true);
        for (size_t word = 0; word < COUNT_OF(lanes.bits); word++)
            lanes.bits[word] &= ~written.bits[word];
    }
    return lanes;
}

static world *owner_of(world *whole, size_t host) {
    return host ? whole->parts[host - 1] : whole;
}

static host_state host_state_of(const world *source) {
    return (host_state){source->queue.items, source->queue.count, source->events};
}

static bool make_room(host_state *target, const host_state *source, failure *why) {
    one_shot *queued =
        grow_to(target->queued, target->queued_count, source->queued_count, sizeof *queued, why);
    if (!queued)
        return false;
    target->queued = queued;
    event *events = grow_to(target->events.items, target->events.count, source->events.count,
                            sizeof *events, why);
    if (events)
        target->events.items = events;
    return events != NULL;
}

static void copy_items(host_state *target, const host_state *source) {
    target->queued_count = source->queued_count;
    target->events.count = source->events.count;
    if (source->queued_count)
        memcpy(target->queued, source->queued, source->queued_count * sizeof(one_shot));
    if (source->events.count)
        memcpy(target->events.items, source->events.items, source->events.count * sizeof(event));
}

/* All the room is made before anything is copied. */
static bool copy_host_states(checkpoint *self, bool restores, failure *why) {
    world *whole = self->changes->world;
    bool good = true;
    for (int copies = 0; copies < 2; copies++)
        for (size_t host = 0; good && host <= whole->scene->part_count; host++) {
            world *own = owner_of(whole, host);
            host_state live = host_state_of(own), *kept = &self->hosts[host];
            if (copies)
                copy_items(restores ? &live : kept, restores ? kept : &live);
            else
                good = make_room(restores ? &live : kept, restores ? kept : &live, why);
            own->queue.items = live.queued;
            own->queue.count = live.queued_count;
            own->events = live.events;
        }
    return good;
}

/* A new copy is all zero, and most of a crater's masks are too: those pages need take no memory. */
static void copy_unless_zero(char *target, const char *source, size_t bytes) {
    static const char zeros[ZERO_TEST_BYTES];
    for (size_t at = 0; at < bytes; at += sizeof zeros) {
        const size_t count = bytes - at < sizeof zeros ? bytes - at : sizeof zeros;
        if (memcmp(source + at, zeros, count) != 0)
            memcpy(target + at, source + at, count);
    }
}

static void flush_ranges(transfer *work) {
    backend *device = work->kept->changes->world->backend;
    if (work->good && work->range_count)
        work->good = device->copy_store(device, work->kept->store, work->ranges, work->range_count,
                                        work->restores, work->why);
    work->range_count = 0;
}

static void copy_run(void *context, size_t index, size_t begin, size_t end) {
    transfer *work = context;
    const checkpoint *kept = work->kept;
    tracked_span *span = &kept->changes->spans[index];
    char *copy = kept->copies[index].data;
    if (copy && work->restores)
        memcpy(span->data + begin, copy + begin, end - begin);
    else if (copy && kept->saved_at)
        memcpy(copy + begin, span->data + begin, end - begin);
    else if (copy)
        copy_unless_zero(copy + begin, span->data + begin, end - begin);
    if (!span->lane || !kept->store)
        return;
    const size_t number = (size_t)(span->lane - kept->changes->world->plan.lanes);
    if (work->restores && !copy && span->edited_at > kept->saved_at) {
        lane_set_add(&work->stale, number);
        span->edited_at = ++kept->changes->latest;
    }
    work->ranges[work->range_count++] = (lane_range){number, begin, end};
    if (work->range_count == BATCHED_RANGES)
        flush_ranges(work);
}

/* `ranges` is left as it comes: clearing it would cost more than a small world's copy. */
static bool copy_state(checkpoint *self, bool restores, transfer *work, failure *why) {
    tracker *changes = self->changes;
    work->kept = self;
    work->restores = restores;
    work->why = why;
    work->stale = (lane_set){0};
    work->range_count = 0;
    work->good = tracker_catch_up(changes, why) && copy_host_states(self, restores, why);
    if (!work->good)
        return false;
    tracker_reconcile(changes, restores ? &self->versions : &changes->now,
                      restores ? &changes->now : &self->versions, copy_run, work);
    flush_ranges(work);
    return work->good;
}

bool checkpoint_save(checkpoint *self, failure *why) {
    transfer work;
    if (!copy_state(self, false, &work, why))
        return false;
    self->substep = self->changes->world->substep;
    self->saved_at = self->changes->latest;
    return true;
}

bool checkpoint_load(checkpoint *self, failure *why) {
    world *whole = self->changes->world;
    transfer work;
    if (!copy_state(self, true, &work, why))
        return false;
    world_set_substep(whole, self->substep);
    return lane_set_is_empty(&work.stale) ||
           world_execute(whole, (job){.download = work.stale}, why);
}

static bool create_copies(checkpoint *self, failure *why) {
    const tracker *changes = self->changes;
    const plan *whole = &changes->world->plan;
    backend *device = changes->world->backend;
    lane_set on_host = plan_select(whole, LANE_STATE);
    if (device->create_store) {
        self->store = device->create_store(device, on_host, why);
        if (!self->store)
            return false;
        on_host = lane_set_union(checkpoint_host_lanes(whole), report_lanes(whole));
    }
    for (size_t i = 0; i < changes->span_count; i++) {
        const tracked_span *span = &changes->spans[i];
        if (span->lane && !lane_set_has(&on_host, (size_t)(span->lane - whole->lanes)))
            continue;
        self->copies[i] = (lane){.count = (uint32_t)(span->bytes / sizeof(uint32_t)), .planes = 1};
        if (!lane_allocate(&self->copies[i], i, why))
            return false;
    }
    return true;
}

checkpoint *checkpoint_create(tracker *changes, failure *why) {
    checkpoint *self = allocate(1, sizeof *self, why);
    if (!self)
        return NULL;
    self->changes = changes;
    if (page_versions_create(changes, &self->versions, why) && create_copies(self, why) &&
        checkpoint_save(self, why))
        return self;
    checkpoint_destroy(self);
    return NULL;
}

void checkpoint_destroy(checkpoint *self) {
    if (!self)
        return;
    backend *device = self->changes->world->backend;
    if (self->store)
        device->destroy_store(device, self->store);
    for (size_t i = 0; i < self->changes->span_count; i++)
        lane_release(&self->copies[i]);
    for (size_t host = 0; host < COUNT_OF(self->hosts); host++) {
        free(self->hosts[host].queued);
        free(self->hosts[host].events.items);
    }
    page_versions_release(&self->versions);
    free(self);
}
