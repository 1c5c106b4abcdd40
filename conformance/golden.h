/* Goldens: what `ref` made of a scene, as a short text file. docs/formats.md has the format. */
#ifndef CONFORMANCE_GOLDEN_H
#define CONFORMANCE_GOLDEN_H

#include "conformance/heartbeat.h"
#include "engine/catalog.h"
#include "engine/world.h"

enum { GOLDEN_VERSION = 1, GOLDEN_CHECKPOINTS = 6, GOLDEN_WORD_SIZE = 128 };

typedef struct {
    uint32_t substep;
    double seconds;
    char kind[GOLDEN_WORD_SIZE], object[GOLDEN_WORD_SIZE];
    double figures[4]; /* x, y, z, value */
} golden_event;

typedef struct {
    char name[GOLDEN_WORD_SIZE];
    uint64_t hashes[GOLDEN_CHECKPOINTS];
} golden_lane;

typedef struct {
    char file[CATALOG_PATH_SIZE]; /* a user's scene, from the golden's folder; else empty */
    uint64_t scene_hash;
    uint32_t revision;
    uint32_t checkpoints[GOLDEN_CHECKPOINTS]; /* substeps, from 0 to the last */
    golden_lane lanes[MAX_LANES + 1];         /* all the constants as one, then the state */
    size_t lane_count;
    golden_event *events;
    size_t event_count;
    uint64_t running_hash; /* over the state after every substep */
} golden;

/* The goldens in a user's folder, or the stock ones if that is NULL. */
catalog goldens_or_stock(const char *folder);

/* How many of a scene's substeps the checks cover: all, or the first 20 of a large one. */
uint32_t checked_substeps(const scene *source);

/* Each result is for golden_destroy. */
golden *golden_record(const scene *source, ref_options options, heartbeat sign, failure *why);
golden *golden_record_form(const scene *source, ref_options options, const char *form,
                           heartbeat sign, failure *why);
golden *golden_read(const catalog *goldens, const char *name, failure *why);
void golden_destroy(golden *trace);

char *golden_format(const golden *trace, const char *name, failure *why);

typedef enum {
    GOLDEN_CURRENT,
    GOLDEN_MISSING,
    GOLDEN_UNREADABLE, /* truncated, damaged, or of a newer format */
    GOLDEN_STALE,      /* the scene or the model's revision has changed since */
    GOLDEN_MOVED,      /* neither has, and yet the result differs */
    GOLDEN_ORPHANED,   /* its scene is gone */
} golden_state;

typedef struct {
    golden_state state;
    char words[768];
} golden_finding;

/* Compares a fresh trace with the one on the shelf, and says in words how they differ. */
golden_finding golden_compare(const catalog *goldens, const scene *source, const golden *fresh);

/* Writes a trace that was recorded with `options` to a shelf that is a folder. Refuses if another
 * number of threads gives another result. `scene_file` is NULL for a stock scene. */
bool golden_update(const catalog *goldens, const scene *source, const char *scene_file,
                   golden *fresh, ref_options options, heartbeat sign, failure *why);

#endif
