/* A scene of several systems. To the suite and the benchmarks it is one more system, `world`, whose
 * substep is the shortest of its parts'. */
#ifndef ENGINE_WORLD_SYSTEM_H
#define ENGINE_WORLD_SYSTEM_H

#include "engine/scene.h"

enum { MAX_COUPLINGS = 64, MAX_COUPLED_BLASTS = 16 /* that reach one system in a tick */ };

/* How one system's blast events become blasts in another. */
typedef struct {
    size_t from, to;     /* parts */
    double within[2][3]; /* the least and the greatest corner, in the source */
    double offset[3], scale[3];
    double radius, strength, full_at;
    const node *keys;
    place at;
} coupling;

typedef struct {
    system_kind kind;
    const scene *whole;
    uint32_t tick; /* substeps */
    coupling couplings[MAX_COUPLINGS];
    size_t coupling_count;

    /* Event kinds are each part's in turn, and then the one of a blast that found no room. */
    uint32_t first_kind[PLAN_MAX_PARTS + 1];
    event_kind *kinds;
    lane_tolerance *tolerances;
    name_list names; /* what those two tables point to */
    event_bound
        slack[PLAN_MAX_PARTS]; /* what a part inherits of the bounds of those that feed it */
} world_system;

/* Makes a scene whose parts have been read into a system. `list` is its `couple`, or NULL. */
bool world_system_create(scene *whole, double tick_seconds, const node *list, failure *why);

static inline const world_system *world_system_of(const scene *source) {
    return source->part_count ? source->setup : NULL;
}

/* A part's event as one of the whole, but for its time. */
event world_system_event(const world_system *coupled, size_t part, event own);

/* The scene that an event belongs to. It rewrites the event's kind and object as that has them. */
const scene *event_owner(const scene *source, event *happened);

/* For world_system.c. */
extern const key coupling_table[];
bool couplings_read(world_system *coupled, const node *list, failure *why);
bool world_system_prepare_checks(world_system *coupled, failure *why);

/* The blast that a coupling makes of an event of its source. False if it makes none. */
bool coupling_blast(const world_system *coupled, const coupling *link, const event *own,
                    command *made);

#endif
