/* Voxel craters: a scene as read, and the parts that make a plan of it. */
#ifndef SYSTEMS_CRATER_CRATER_H
#define SYSTEMS_CRATER_CRATER_H

#include "core/system.h"
#include "formats/grid.h"
#include "systems/crater/layout.h"

enum {
    CRATER_MAX_RADIUS = 1024,
    CRATER_MAX_BLASTS = 64,
    CRATER_MAX_BOXES = 4096,
    CRATER_MAX_RESISTANCES = 256,
    CRATER_CHUNK_VOXELS = 4096,
    CRATER_MAX_LANE_WORDS = (1 << 25) - 64, /* 128 MiB, less a lane's padding */
};

typedef enum { MK0, MK1, MK2, MK3, MK4, MK5, MK6, CRATER_GENERATIONS } crater_generation;

typedef struct {
    int position[3];
    int radius;
    int algorithm;
} crater_blast;

static inline voxel crater_burst(const crater_blast *blast) {
    return (voxel){blast->position[0], blast->position[1], blast->position[2]};
}

/* A dispatch, but for what depends on the blocks. */
typedef struct {
    const stage *stage;
    size_t blast;
    substep_range during;
    union {
        crater_job job; /* how each of the others starts */
        crater_shape_params shape;
        crater_spiral_params spiral;
        crater_split_params split;
        crater_release_params release;
    } arguments;
} crater_phase;

typedef struct {
    uint32_t *items;
    size_t count;
} word_list;

/* All the work of a run, substep by substep. It depends on the world's size, never on its blocks.
 */
typedef struct {
    crater_phase *phases;
    size_t phase_count;
    word_list columns;     /* of chunks, as they are shaped */
    word_list chunks;      /* as they are released */
    word_list released_in; /* the substep of each of those */
    uint32_t substeps, outbox_chunks;
    uint64_t heading_words, ray_words;
} crater_schedule;

typedef struct {
    voxel_grid grid;
    crater_blast blasts[CRATER_MAX_BLASTS];
    size_t blast_count;
    int budget, schem_version;
    uint32_t seed;
    const node *resistance, *colours; /* the scene's own maps, or NULL */
    crater_schedule schedule;
    char *warning;
} crater_scene;

extern const system_kind crater_system;
extern const char *const crater_generation_names[];

void *crater_read(const system_source *source, system_facts *facts, failure *why);
void crater_release(void *setup);
bool crater_build(const void *setup, plan *target, failure *why);
json_t *crater_summarize(const void *setup, const plan *state);

/* Makes the scene's grid from the keys under `world`, and paints `boxes` on it. */
bool crater_read_world(crater_scene *crater, const system_source *source, const node *world,
                       const node *boxes, uint64_t *files_hash, failure *why);
bool crater_raise_hills(voxel_grid *grid, int ground, int relief, uint32_t seed, failure *why);

bool crater_make_schedule(crater_scene *crater, failure *why);
void crater_release_schedule(crater_schedule *schedule);

uint32_t crater_spiral_rays(int radius);
void crater_write_headings(uint32_t *headings, uint32_t rays);

/* Puts the distance to the nearest filled brick in the entry of each brick of air. */
bool crater_write_clearances(uint32_t *entries, voxel bricks, failure *why);

/* The world as the state has left it. It borrows from both, and is not to be released. */
voxel_grid crater_carved(const crater_scene *crater, const plan *state);

void crater_write_random_scene(text *scene, uint32_t seed);
extern const scene_family crater_families[];

#endif
