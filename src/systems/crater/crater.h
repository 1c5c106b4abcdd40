/* Voxel craters: a scene as read, and the parts that make a plan of it. */
#ifndef SYSTEMS_CRATER_CRATER_H
#define SYSTEMS_CRATER_CRATER_H

#include "core/system.h"
#include "formats/grid.h"
#include "systems/crater/nearby.h"

enum {
    CRATER_TICK = 50000000, /* clock units: a game's 20 a second */
    CRATER_MAX_RADIUS = 1024,
    CRATER_FARTHEST = 8192,    /* a burst's coordinate, past which it misses any world */
    CRATER_MAX_SCRIPTED = 64,  /* blasts, and as many repairs */
    CRATER_MAX_COMMANDED = 64, /* blasts in one substep */
    CRATER_MAX_BOXES = 4096,
    CRATER_MAX_RESISTANCES = 256,
    CRATER_MAX_ROWS = CRATER_MAX_RESISTANCES + 64, /* the scene's, and the built-in ones */
    CRATER_MAX_BUDGET = 1 << 30,
    CRATER_CHUNK_VOXELS = 4096,
    CRATER_ADDED_NAME_SIZE = 256, /* bytes in crater.names for a block state that a fill adds */
};

#define CRATER_SECONDS (CRATER_TICK / CLOCK_UNITS_PER_SECOND)
#define CRATER_EMPTY_BOX "the box is empty; max is exclusive, and must exceed min"

typedef enum { MK0, MK1, MK2, MK3, MK4, MK5, MK6 } crater_generation;

/* A blast, or else the repair of a box. */
typedef struct {
    uint32_t due; /* substep */
    voxel burst;
    int radius, algorithm;
    bool is_repair;
    voxel_box box;
} crater_action;

typedef enum { CRATER_BASIC_BLOCKS, CRATER_VANILLA_BLOCKS } crater_block_table;

typedef struct {
    int count;
    double speed; /* m/s */
} crater_debris;

enum { CRATER_MAP_VIEW, CRATER_CAMERA_VIEW };
enum { CRATER_DAY, CRATER_NIGHT };

typedef struct {
    int view, light, pixels[2];
    double yaw, pitch, zoom, target[3]; /* the last in voxels, or not a number for the default */
} crater_picture;

typedef struct {
    voxel_grid grid;
    struct {
        const char *bytes; /* borrowed; NULL if the world came from no file */
        size_t size;
        bool is_vox;
    } file;
    crater_action script[2 * CRATER_MAX_SCRIPTED]; /* by time */
    size_t script_length;
    int budget, max_radius, spare_bricks, spare_states, schem_version, block_table;
    uint32_t seed;
    const node *resistance, *colours; /* the scene's own maps, or NULL */
    double rows[CRATER_MAX_ROWS];     /* the resistance of each row of crater.costs */
    uint32_t row_count;
    nearby_list chunks, columns;
    char *warning;
    crater_picture picture;

    crater_debris debris;
    int collapse; /* voxels past a blast's radius in which support is looked for; 0 for none */
    bool has_mask;
    double voxel;                                         /* m */
    uint32_t liquids[GRID_MAX_BLOCKS / CRATER_WORD_BITS]; /* of a ground: a bit for each block */
} crater_scene;

/* What the host keeps of a running world, in the lane crater.ledger. */
typedef struct {
    voxel bricks;
    uint32_t mixed_count; /* bricks in use in crater.voxels */
    uint32_t added_count; /* block states in crater.names, whose ids follow the scene's */
    uint32_t stamp;       /* the next that is free; it wraps round */
} crater_ledger;

static inline const crater_ledger *crater_ledger_of(const plan *state) {
    return plan_values(state, "crater.ledger", 0);
}

extern const system_kind crater_system;
extern const key crater_table[], crater_world_table[], crater_box_table[];
extern const char *const crater_generation_names[];

/* scene.c, plan.c, commands.c, summary.c */
void *crater_read(const system_source *source, system_facts *facts, failure *why);
void crater_release(void *setup);
bool crater_build(const void *setup, plan *target, queue *script, failure *why);
bool crater_apply_command(const void *setup, queue *target, uint32_t substep, command *given,
                          failure *why);
json_t *crater_summarize(const void *setup, const plan *state);

/* As many as could ever mix blocks and do not yet, or as a lane has room for. */
static inline size_t crater_most_spare_bricks(const voxel_grid *grid) {
    const size_t all = grid_brick_count(grid);
    return (all < GRID_MAX_MIXED ? all : GRID_MAX_MIXED) - grid->mixed_count;
}

/* world.c, hills.c */

/* Makes the scene's grid from the keys under `world`, and paints `boxes` on it. */
bool crater_read_world(crater_scene *crater, const system_source *source, const node *world,
                       const node *boxes, failure *why);
/* The blocks of the scene's file, without its boxes. Release them whether or not this succeeds. */
bool crater_parse_file(const crater_scene *crater, voxel_grid *grid, failure *why);
bool crater_raise_hills(voxel_grid *grid, int ground, int relief, uint32_t seed, failure *why);

/* schedule.c */

/* Queues the script, and returns the substeps that it takes. With no queue, it only counts them. */
uint32_t crater_enqueue_script(const crater_scene *crater, queue *target);

/* Queues a blast that is due now: behind the unfinished ones, and ahead of the rest of the script.
 */
bool crater_enqueue_blast(const crater_scene *crater, queue *target, const crater_action *blast,
                          failure *why);
void crater_enqueue_repair_now(const crater_scene *crater, queue *target, uint32_t substep,
                               voxel_box box);

crater_slice crater_job_of(const voxel_grid *grid, const crater_action *act);
crater_slice crater_slice_of(const one_shot *queued);

/* The energies that an Mk6 of that radius keeps in crater.rays. */
uint32_t crater_kept_rays(int radius);

/* commands.c, fill.c */
event crater_blast_event(const crater_action *blast);
bool crater_fill(const crater_scene *crater, queue *target, uint32_t substep, const command *given,
                 failure *why);

/* clearance.c */

/* Brings crater.clearances up to date with those bricks of the grid. Returns the bricks that it may
 * have changed. */
voxel_box crater_update_clearances(uint32_t *clearances, const voxel_grid *grid, voxel_box changed);

/* view.c */

/* The blocks in a plan's lanes, destroyed ones too. It borrows, and has only the scene's names. */
voxel_grid crater_blocks(const crater_scene *crater, const plan *state);

/* The world before and after the blasts, with all its names. It borrows from the scene and the
 * plan. */
typedef struct {
    voxel_grid intact, carved;
} crater_view;

bool crater_view_open(const crater_scene *crater, const plan *state, crater_view *view,
                      failure *why);
void crater_view_close(crater_view *view);

static inline voxel voxel_from(const int xyz[3]) {
    return (voxel){xyz[0], xyz[1], xyz[2]};
}

/* generate.c */
void crater_write_random_scene(text *scene, uint32_t seed);
extern const scene_family crater_families[];

#endif
