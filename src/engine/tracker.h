/* Knows which pages of a world's state have changed, from the jobs that the world runs, so that a
 * checkpoint, a checksum or a download costs only those. It reads no lane to tell, and so serves a
 * device too.
 *
 * Each page has a version, which no other content of that page ever gets. Whoever keeps something
 * of the pages keeps the versions that it was taken from. */
#ifndef ENGINE_TRACKER_H
#define ENGINE_TRACKER_H

#include "engine/world.h"

/* A tree of versions for each span. Its leaves are the pages, and a node has that of the latest
 * change below it, so what is still is passed over at once. All are 0 in what holds nothing yet. */
typedef struct {
    uint64_t *nodes;
} page_versions;

enum { TRACKER_MAX_LEVELS = 10 };

/* A state lane, or some more of the host's memory. */
typedef struct {
    char *data;
    size_t bytes;
    size_t page_bytes; /* all of them, in a lane that every substep writes */
    size_t levels, first_node[TRACKER_MAX_LEVELS]; /* from the pages up to the root */
    const lane *lane;                              /* or NULL */
    uint64_t edited_at; /* the latest version that the host gave any of it */
} tracked_span;

typedef struct {
    world *world;
    tracked_span spans[MAX_LANES + 1];
    size_t span_count, node_count;
    uint16_t span_of_lane[MAX_LANES];
    page_versions now;
    uint64_t latest;       /* version */
    page_versions fetched; /* of the host's copy, where the lanes are on a device */

    /* Of the checksum. */
    page_versions summed;
    uint64_t *page_hashes; /* by node */
    uint64_t sum;
} tracker;

/* Observes the world from now on. `extra` may be NULL; it is kept, but is no part of a checksum. */
tracker *tracker_create(world *observed, void *extra, size_t extra_bytes, failure *why);
void tracker_destroy(tracker *self);

/* Notes that some bytes of `extra` have changed. The context is the tracker. */
void tracker_note_extra(void *context, size_t begin, size_t end);

/* Hands the back end the edits that wait for a job, which must come before any of the next. */
bool tracker_catch_up(tracker *self, failure *why);

bool page_versions_create(const tracker *self, page_versions *made, failure *why);
void page_versions_release(page_versions *versions);

/* Visits each run of bytes whose versions differ, and gives `target` those of `source`. */
typedef void tracker_visitor(void *context, size_t span, size_t begin, size_t end);
void tracker_reconcile(const tracker *self, const page_versions *source, page_versions *target,
                       tracker_visitor *visit, void *context);

/* Makes the host's copy of a device's lanes current, by downloading the pages that are not. */
bool tracker_fetch(tracker *self, lane_set wanted, failure *why);

/* The lanes that the checksum will read, which must be current on the host by then. */
lane_set tracker_unsummed(const tracker *self);

/* A function of the state and the substep alone, but another than world_hash. */
uint64_t tracker_checksum(tracker *self);

#endif
