#include "engine/tracker.h"

#include "core/hash.h"
#include "systems/crater/footprint.h"

/* The page size is part of the checksum's definition. A span starts a new group. */
enum { PAGE_BYTES = 1024, GROUP_PAGES = 64, FIRST_VERSION = 1 };

static size_t pages_of(const tracked_span *span) {
    return (span->bytes + span->page_bytes - 1) / span->page_bytes;
}

static void note(tracker *self, const tracked_span *span, size_t begin, size_t end) {
    end = end < span->bytes ? end : span->bytes;
    if (begin >= end)
        return;
    const size_t last = span->first_page + (end - 1) / span->page_bytes;
    for (size_t page = span->first_page + begin / span->page_bytes; page <= last; page++)
        self->now.pages[page] = self->now.groups[page / GROUP_PAGES] = self->latest;
}

/* NULL if the lane is no part of the state. */
static tracked_span *span_of(tracker *self, size_t index) {
    return self->world->plan.lanes[index].kind == LANE_STATE
               ? &self->spans[self->span_of_lane[index]]
               : NULL;
}

static void note_range(void *context, lane_range written) {
    const tracked_span *span = span_of(context, written.lane);
    if (span)
        note(context, span, written.begin, written.end);
}

static void note_edit(tracker *self, lane_range edited) {
    note_range(self, edited);
    tracked_span *span = span_of(self, edited.lane);
    if (span)
        span->edited_at = self->latest;
}

static void observe(void *context, const job *work) {
    tracker *self = context;
    const plan *whole = &self->world->plan;
    lane_set written = {0};
    self->latest++;
    for (size_t i = 0; i < work->task_count; i++) {
        const task *next = &work->tasks[i];
        const dispatch *call = &whole->dispatches[next->dispatch];
        for (size_t slot = 0; slot < call->stage->slot_count; slot++)
            if (call->stage->slots[slot].access != ACCESS_READ &&
                (call->period || !crater_footprint(whole, *next, slot, note_range, self)))
                lane_set_add(&written, call->lanes[slot]);
    }
    for (size_t i = 0; i < work->edit_count; i++)
        note_edit(self, work->edits[i]);
    for (size_t i = 0; i < whole->lane_count; i++) {
        if (lane_set_has(&work->upload, i))
            note_edit(self, (lane_range){i, 0, SIZE_MAX});
        else if (lane_set_has(&written, i))
            note_range(self, (lane_range){i, 0, SIZE_MAX});
    }
}

void tracker_note_extra(void *context, size_t begin, size_t end) {
    tracker *self = context;
    self->latest++;
    note(self, &self->spans[self->span_count - 1], begin, end);
}

bool tracker_catch_up(tracker *self, failure *why) {
    return world_execute(self->world, (job){.deferred = true}, why);
}

static void add_span(tracker *self, tracked_span added) {
    added.first_page = self->page_count;
    self->page_count += (pages_of(&added) + GROUP_PAGES - 1) / GROUP_PAGES * GROUP_PAGES;
    self->spans[self->span_count++] = added;
}

static void add_lanes(tracker *self) {
    const plan *whole = &self->world->plan;
    lane_set busy = {0};
    for (uint32_t i = 0; i < whole->dispatch_count; i++)
        if (whole->dispatches[i].period)
            busy = lane_set_union(busy, plan_touched(whole, &(task){.dispatch = i}, 1, true));
    for (size_t i = 0; i < whole->lane_count; i++) {
        const lane *next = &whole->lanes[i];
        if (next->kind != LANE_STATE)
            continue;
        const bool is_paged = !lane_bytes(next) || (next->planes == 1 && !lane_set_has(&busy, i));
        self->span_of_lane[i] = (uint16_t)self->span_count;
        add_span(self, (tracked_span){next->data, lane_bytes(next),
                                      is_paged ? PAGE_BYTES : lane_bytes(next), .lane = next});
    }
}

bool page_versions_create(const tracker *self, page_versions *made, failure *why) {
    const size_t groups = self->page_count / GROUP_PAGES;
    made->groups = allocate(groups + self->page_count, sizeof *made->groups, why);
    made->pages = made->groups ? made->groups + groups : NULL;
    return made->groups != NULL;
}

void page_versions_release(page_versions *versions) {
    free(versions->groups);
}

tracker *tracker_create(world *observed, void *extra, size_t extra_bytes, failure *why) {
    tracker *self = allocate(1, sizeof *self, why);
    if (!self)
        return NULL;
    self->world = observed;
    add_lanes(self);
    if (extra)
        add_span(self, (tracked_span){extra, extra_bytes, .page_bytes = PAGE_BYTES});
    self->page_hashes = allocate(self->page_count, sizeof *self->page_hashes, why);
    if (!self->page_hashes || !page_versions_create(self, &self->now, why) ||
        !page_versions_create(self, &self->summed, why)) {
        tracker_destroy(self);
        return NULL;
    }
    self->latest = FIRST_VERSION;
    for (size_t i = 0; i < self->span_count; i++)
        note(self, &self->spans[i], 0, SIZE_MAX);
    observed->observe = observe;
    observed->observer = self;
    return self;
}

void tracker_destroy(tracker *self) {
    if (!self)
        return;
    self->world->observe = NULL;
    page_versions_release(&self->now);
    page_versions_release(&self->summed);
    free(self->page_hashes);
    free(self);
}

/* The first group from `group` on, and before `end`, whose versions differ; or `end`. */
static size_t next_changed(const page_versions *a, const page_versions *b, size_t group,
                           size_t end) {
    while (group < end && a->groups[group] == b->groups[group])
        group++;
    return group;
}

static size_t end_group_of(const tracked_span *span) {
    return (span->first_page + pages_of(span) + GROUP_PAGES - 1) / GROUP_PAGES;
}

void tracker_reconcile(const tracker *self, const page_versions *source, page_versions *target,
                       tracker_visitor *visit, void *context) {
    for (size_t index = 0; index < self->span_count; index++) {
        const tracked_span *span = &self->spans[index];
        const size_t end = end_group_of(span), last_page = span->first_page + pages_of(span);
        size_t run_begin = 0, run_end = 0; /* bytes */
        for (size_t group = span->first_page / GROUP_PAGES;
             (group = next_changed(source, target, group, end)) < end; group++) {
            target->groups[group] = source->groups[group];
            for (size_t page = group * GROUP_PAGES;
                 page < (group + 1) * GROUP_PAGES && page < last_page; page++) {
                if (target->pages[page] == source->pages[page])
                    continue;
                target->pages[page] = source->pages[page];
                const size_t begin = (page - span->first_page) * span->page_bytes;
                if (begin > run_end && run_end)
                    visit(context, index, run_begin, run_end);
                run_begin = begin > run_end ? begin : run_begin;
                run_end = begin + span->page_bytes;
            }
        }
        if (run_end)
            visit(context, index, run_begin, run_end < span->bytes ? run_end : span->bytes);
    }
}

lane_set tracker_unsummed(const tracker *self) {
    lane_set changed = {0};
    for (const tracked_span *span = self->spans; span < self->spans + self->span_count; span++)
        if (span->lane && next_changed(&self->now, &self->summed, span->first_page / GROUP_PAGES,
                                       end_group_of(span)) < end_group_of(span))
            lane_set_add(&changed, (size_t)(span->lane - self->world->plan.lanes));
    return changed;
}

/* A sum can drop a page's old term without knowing the others'. */
static void sum_again(void *context, size_t index, size_t begin, size_t end) {
    tracker *self = context;
    const tracked_span *span = &self->spans[index];
    for (; span->lane && begin < end; begin += span->page_bytes) {
        const size_t page = span->first_page + begin / span->page_bytes;
        const size_t bytes = end - begin < span->page_bytes ? end - begin : span->page_bytes;
        const uint64_t hash = span->lane->planes > 1 ? hash_word(page, lane_hash(span->lane))
                                                     : hash_bytes(page, span->data + begin, bytes);
        self->sum += hash - self->page_hashes[page];
        self->page_hashes[page] = hash;
    }
}

uint64_t tracker_checksum(tracker *self) {
    tracker_reconcile(self, &self->now, &self->summed, sum_again, self);
    return hash_word(hash_word(self->world->constants_hash, self->world->substep), self->sum);
}
