/* A world: a scene's lanes, on a back end, at some substep. It belongs to one thread at a time. */
#ifndef ENGINE_WORLD_H
#define ENGINE_WORLD_H

#include "engine/scene.h"
#include "gpu/gpu.h"
#include "ref/backend.h"

typedef struct {
    gpu_device *device; /* NULL for `ref` */
    math_mode math;     /* of the device; `ref` is always exact */
    ref_options ref;
    uint32_t batch; /* substeps a submit; 0 to fit them to the device's speed */
} world_options;

typedef struct {
    const scene *scene; /* borrowed, as the device is */
    plan plan;
    backend *backend;
    uint32_t substep; /* completed */
    event_list events;
    uint64_t constants_hash;
    uint32_t batch;
    bool fits_batch;
} world;

world *world_create(const scene *source, world_options options, failure *why);
void world_destroy(world *target);

/* Runs substeps in batches, and then brings the lanes of the given kinds to the host. A fault in
 * the simulation is a failure. */
bool world_advance(world *target, uint32_t substeps, unsigned fetched_kinds, failure *why);

/* The same for a run of the scene: one that ends itself stops where it was done, whatever the
 * batch, and the substeps after that are not counted. */
bool world_run(world *target, uint32_t substeps, unsigned fetched_kinds, failure *why);

/* Whether a scene that ends itself has. */
bool world_is_done(const world *source);

/* Lowers `*substeps` to where the scene ends itself, if it does. To tell, it runs the scene. */
bool world_run_length(const scene *source, ref_options options, uint32_t *substeps, failure *why);

/* Carries a command out, before the next substep. A refused one leaves the state as it was. A spawn
 * sets `given->object`. */
bool world_command(world *target, command *given, failure *why);

/* The same, but its orders wait for the next batch, and a stage's refusal goes unheard. */
bool world_order(world *target, command *given, failure *why);

/* Books substeps whose tasks have been run, with the report lanes fetched. */
bool world_complete(world *target, uint32_t substeps, failure *why);

/* How many of `wanted` substeps the next batch will hold. */
uint32_t world_next_batch(const world *source, uint32_t wanted);

/* Runs bare tasks as one job, after uploading what was edited. The substep does not move. */
bool world_execute(world *target, job work, failure *why);

/* Puts a world at the substep of another of its scene, with that one's lanes of the given kinds. */
void world_adopt(world *target, const world *source, unsigned kinds);

/* Of the host's copy of the state. */
uint64_t world_hash(const world *source);

#endif
