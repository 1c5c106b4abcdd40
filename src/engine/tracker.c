#include "engine/tracker.h"

#include "core/hash.h"
#include "systems/crater/footprint.h"

#include <string.h>

/* The page size is part of the checksum's definition. */
enum { PAGE_BYTES = 1024, BRANCH_BITS = 3, BRANCHES = 1 << BRANCH_BITS };
enum { NO_VERSION, FIRST_VERSION };

/* A walk through one span's tree. */
typedef struct {
    const tracked_span *span;
    size_t index;
    const uint64_t *source;
    uint64_t *target;
    size_t first_page, end_page; /* of the run in hand */
    tracker_visitor *visit;
    void *context;
} walk;

static void end_run(const walk *self) {
    const size_t page_bytes = self->span->page_bytes, end = self->end_page * page_bytes;
    if (end && self->visit)
        self->visit(self->context, self->index, self->first_page * page_bytes,
                    end < self->span->bytes ? end : self->span->bytes);
}

static void add_page(walk *self, size_t page) {
    if (page > self->end_page) {
        end_run(self);
        self->first_page = page;
    }
    self->end_page = page + 1;
}

/* Through `count` nodes of a level. */
static void descend(walk *self, size_t level, size_t first, size_t count) {
    const uint64_t *source = self->source + self->span->first_node[level];
    uint64_t *target = self->target + self->span->first_node[level];
    for (size_t at = first; at < first + count; at++) {
        if (target[at] == source[at])
            continue;
        target[at] = source[at];
        if (level)
            descend(self, level - 1, at * BRANCHES, BRANCHES);
        else
            add_page(self, at);
    }
}

/* `visit` may be NULL. */
static void reconcile_span(const tracker *self, size_t index, const page_versions *source,
                           page_versions *target, tracker_visitor *visit, void *context) {
    walk state = {&self->spans[index], index, source->nodes, target->nodes, 0, 0, visit, context};
    descend(&state, state.span->levels - 1, 0, 1);
    end_run(&state);
}

static void stamp(page_versions *target, uint64_t version, const tracked_span *span, size_t begin,
                  size_t end) {
    end = end < span->bytes ? end : span->bytes;
    if (begin >= end)
        return;
    size_t first = begin / span->page_bytes, last = (end - 1) / span->page_bytes;
    for (size_t level = 0; level < span->levels; level++) {
        for (size_t at = first; at <= last; at++)
            target->nodes[span->first_node[level] + at] = version;
        first >>= BRANCH_BITS;
        last >>= BRANCH_BITS;
    }
}

static void note(tracker *self, const tracked_span *span, size_t begin, size_t end) {
    stamp(&self->now, self->latest, span, begin, end);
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

/* The rest of such a page may be out of date on the host, which so holds no version of it. */
static void note_edit(tracker *self, lane_range edited) {
    tracked_span *span = span_of(self, edited.lane);
    if (!span)
        return;
    note(self, span, edited.begin, edited.end);
    stamp(&self->fetched, NO_VERSION, span, edited.begin, edited.end);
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
        if (lane_set_has(&work->download, i) && span_of(self, i))
            reconcile_span(self, self->span_of_lane[i], &self->now, &self->fetched, NULL, NULL);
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

/* Every node has all its branches; those past the last page stay 0. */
static void add_span(tracker *self, tracked_span added) {
    for (size_t count = (added.bytes + added.page_bytes - 1) / added.page_bytes; count > 1;) {
        count = (count + BRANCHES - 1) / BRANCHES;
        added.first_node[added.levels++] = self->node_count;
        self->node_count += count * BRANCHES;
    }
    added.first_node[added.levels++] = self->node_count++;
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
    made->nodes = allocate(self->node_count, sizeof *made->nodes, why);
    return made->nodes != NULL;
}

void page_versions_release(page_versions *versions) {
    free(versions->nodes);
}

tracker *tracker_create(world *observed, void *extra, size_t extra_bytes, failure *why) {
    tracker *self = allocate(1, sizeof *self, why);
    if (!self)
        return NULL;
    self->world = observed;
    add_lanes(self);
    if (extra)
        add_span(self, (tracked_span){extra, extra_bytes, .page_bytes = PAGE_BYTES});
    self->page_hashes = allocate(self->node_count, sizeof *self->page_hashes, why);
    if (!self->page_hashes || !page_versions_create(self, &self->now, why) ||
        !page_versions_create(self, &self->fetched, why) ||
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
    page_versions_release(&self->fetched);
    page_versions_release(&self->summed);
    free(self->page_hashes);
    free(self);
}

void tracker_reconcile(const tracker *self, const page_versions *source, page_versions *target,
                       tracker_visitor *visit, void *context) {
    for (size_t i = 0; i < self->span_count; i++)
        reconcile_span(self, i, source, target, visit, context);
}

typedef struct {
    size_t lane;
    lane_range *ranges;
    size_t count;
    bool good;
    failure *why;
} read_list;

static void add_read(void *context, size_t span, size_t begin, size_t end) {
    (void)span;
    read_list *list = context;
    lane_range *ranges =
        list->good ? grow(list->ranges, list->count, sizeof *ranges, list->why) : NULL;
    list->good = ranges != NULL;
    if (ranges) {
        list->ranges = ranges;
        ranges[list->count++] = (lane_range){list->lane, begin, end};
    }
}

bool tracker_fetch(tracker *self, lane_set wanted, failure *why) {
    read_list list = {.good = tracker_catch_up(self, why), .why = why};
    job work = {0};
    for (; list.lane < self->world->plan.lane_count; list.lane++) {
        if (lane_set_has(&wanted, list.lane) && span_of(self, list.lane))
            reconcile_span(self, self->span_of_lane[list.lane], &self->now, &self->fetched,
                           add_read, &list);
        else if (lane_set_has(&wanted, list.lane))
            lane_set_add(&work.download, list.lane);
    }
    work.reads = list.ranges;
    work.read_count = list.count;
    const bool good = list.good && ((!list.count && lane_set_is_empty(&work.download)) ||
                                    world_execute(self->world, work, why));
    free(list.ranges);
    if (!good)
        memset(self->fetched.nodes, NO_VERSION, self->node_count * sizeof *self->fetched.nodes);
    return good;
}

lane_set tracker_unsummed(const tracker *self) {
    lane_set changed = {0};
    for (const tracked_span *span = self->spans; span < self->spans + self->span_count; span++) {
        const size_t root = span->first_node[span->levels - 1];
        if (span->lane && self->now.nodes[root] != self->summed.nodes[root])
            lane_set_add(&changed, (size_t)(span->lane - self->world->plan.lanes));
    }
    return changed;
}

/* A sum can drop a page's old term without knowing the others'. */
static void sum_again(void *context, size_t index, size_t begin, size_t end) {
    tracker *self = context;
    const tracked_span *span = &self->spans[index];
    for (; span->lane && begin < end; begin += span->page_bytes) {
        const size_t page = begin / span->page_bytes;
        const size_t bytes = end - begin < span->page_bytes ? end - begin : span->page_bytes;
        const uint64_t label = (uint64_t)page * MAX_LANES + index;
        const uint64_t hash = span->lane->planes > 1 ? hash_word(label, lane_hash(span->lane))
                                                     : hash_bytes(label, span->data + begin, bytes);
        uint64_t *known = &self->page_hashes[span->first_node[0] + page];
        self->sum += hash - *known;
        *known = hash;
    }
}

uint64_t tracker_checksum(tracker *self) {
    tracker_reconcile(self, &self->now, &self->summed, sum_again, self);
    return hash_word(hash_word(self->world->constants_hash, self->world->substep), self->sum);
}
