/* A world: a scene's lanes, on a back end, at some substep. It belongs to one thread at a time. */
#ifndef ENGINE_WORLD_H
#define ENGINE_WORLD_H

#include "engine/batch.h"
#include "engine/scene.h"
#include "gpu/gpu.h"
#include "ref/backend.h"

typedef struct {
    gpu_device *device; /* NULL for `ref` */
    math_mode math;     /* of the device; `ref` is always exact */
    ref_options ref;
    uint32_t batch;   /* substeps a submit; 0 to fit them to the work that is due */
    const char *form; /* "plain" or NULL; "tuned"; one tuning's name; or "auto", the fastest */
    const embedded_file *shaders; /* searched before the built-in SPIR-V, or NULL */
} world_options;

/* A batch that has been sent to a device, and is not yet booked. */
typedef struct {
    substep_range during;
    double work, start;
} running_batch;

typedef struct world world;
struct world {
    const scene *scene; /* borrowed, as the device is */
    plan plan;
    queue queue; /* in a world of several systems it holds no one-shot: each part has its own */
    backend *backend;
    tuned_form *form; /* NULL where all is plain */
    math_mode math;
    uint32_t substep; /* completed, or on their way */
    event_list events;
    uint64_t constants_hash;
    uint32_t batch; /* the most substeps in one */
    bool fits_batch;
    batch_pace pace;
    running_batch running[MOST_DETACHED_JOBS]; /* oldest first */
    size_t running_count;
    bool from_earlier_model; /* restored from a file of an earlier model revision */

    /* One for each part of the scene, with no back end: its lanes are the whole's under their own
     * names, and its queue, substep and events are by its own clock. */
    world *parts[PLAN_MAX_PARTS];

    /* NULL, or told of each job before the back end gets it: how checkpoints know what changes. */
    void (*observe)(void *observer, const job *work);
    void *observer;
};

/* The world of one system: a part, or for part 0 of a scene with none, the world itself. */
static inline world *world_part(world *whole, size_t part) {
    return whole->scene->part_count ? whole->parts[part] : whole;
}

world *world_create(const scene *source, world_options options, failure *why);
void world_destroy(world *target);

/* Runs substeps in batches, and then brings the lanes of the given kinds to the host. A fault in
 * the simulation is a failure. */
bool world_advance(world *target, uint32_t substeps, unsigned fetched_kinds, failure *why);

/* The same for a run of the scene: one that ends itself stops where it was done, whatever the
 * batch, and the substeps after that are not counted. */
bool world_run(world *target, uint32_t substeps, unsigned fetched_kinds, failure *why);

/* Steps a world on a device, and may leave its last batches running. With 0 it sends only what was
 * deferred. Until none is running, the world may only be stepped, polled, settled or destroyed. */
bool world_send(world *target, uint32_t substeps, failure *why);

/* These book the running batches: those that have ended, or all, by waiting. */
bool world_poll(world *target, failure *why);
bool world_settle(world *target, failure *why);

/* Whether a scene that ends itself has. */
bool world_is_done(const world *source);

/* Lowers `*substeps` to where the scene ends itself, if it does. To tell, it runs the scene. */
bool world_run_length(const scene *source, ref_options options, uint32_t *substeps, failure *why);

/* Carries a command out, before the next substep. A refused one leaves the state as it was. On a
 * device its work goes with the next submit, unless a stage must say whether it is refused. A spawn
 * sets `given->object`. */
bool world_command(world *target, command *given, failure *why);

/* Brings lanes of the given kinds to the host, and runs nothing. */
bool world_fetch(world *target, unsigned kinds, failure *why);

/* Books substeps whose tasks have been run, with the report lanes fetched. */
bool world_complete(world *target, uint32_t substeps, failure *why);

/* How many of `wanted` substeps the next batch will hold. */
uint32_t world_next_batch(const world *source, uint32_t wanted);

/* The tasks of its next substeps, as schedule_tasks gives them. */
schedule world_schedule(const world *source);
task *world_tasks(const world *source, uint32_t substeps, size_t *count, failure *why);

/* Has lanes uploaded whole with the next job. */
void world_mark_edited(world *target, lane_set edited);

/* Runs bare tasks as one job, after uploading what was edited. The substep does not move. */
bool world_execute(world *target, job work, failure *why);

/* Puts a world at the substep of another of its scene, with that one's queues, events and lanes of
 * the given kinds. A failure shows in its next job. */
void world_adopt(world *target, const world *source, unsigned kinds);

/* Of the host's copy of the state. */
uint64_t world_hash(const world *source);

/* For the engine itself. */

void world_set_substep(world *target, uint32_t substep);

/* Forgets the one-shots that are done by its substep. */
void world_retire(world *target);

/* Turns the blast events of the tick that has just ended into commands. */
bool world_couple(world *target, failure *why);

#endif
