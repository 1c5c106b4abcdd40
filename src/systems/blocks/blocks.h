/* Blocks: blasts on a 2D map of cells, by rays, by a pressure grid or by a lattice. */
#ifndef SYSTEMS_BLOCKS_BLOCKS_H
#define SYSTEMS_BLOCKS_BLOCKS_H

#include "core/system.h"
#include "systems/blocks/layout.h"
#include "systems/common/blast.h"

enum {
    BLOCKS_MAX_SIDE = 4096,
    BLOCKS_MAX_KINDS = 128, /* a kind is numbered by its ASCII character, but empty is 0 */
    BLOCKS_MAX_RAYS = 16384,
    BLOCKS_MAX_EXPLOSIVES = 65536,
    BLOCKS_COMMAND_SPOKES = BLOCKS_MAX_RAYS, /* for the commands of one substep */
    BLOCKS_MODELS = 3,
    BLOCKS_HARDNESS_UNIT = 100, /* lanes hold hardness in hundredths */
};

#define BLOCKS_MAX_ENERGY 4294967295.0

typedef struct {
    bool listed, explosive, coloured;
    uint8_t colour[3];
    blocks_material stuff;
    blocks_charge charge; /* of an explosive, but for its spot */
} blocks_kind;

/* Spokes, end to end, of which blasts with the same ones share a run. */
typedef struct {
    blocks_ray_direction *items;
    uint32_t count, capacity;
} direction_table;

typedef struct {
    int width, height;
    uint8_t *cells; /* kinds, by rows from the top */
    blocks_kind legend[BLOCKS_MAX_KINDS];
    blocks_charge *charges; /* the scripted blasts, then the explosive cells */
    uint32_t scripted, charge_count, spare, capacity, trace;
    direction_table spokes;
    bool has_lanes_for[BLOCKS_MODELS];
    double cell, substep, viscosity;
} blocks_scene;

extern const system_kind blocks_system;
extern const key blocks_table[], blocks_blast_table[], blocks_jet_table[];
extern const key_variant blocks_legend_variants[];
enum { BLOCKS_FIRST_EXPLOSIVE_KEY = 2 }; /* of a blast's table */
extern const char *const blocks_model_names[BLOCKS_MODELS + 1];

static inline size_t blocks_cell_count(const blocks_scene *blocks) {
    return (size_t)blocks->width * (size_t)blocks->height;
}

/* The substep in which a charge that is not an explosive cell goes off. */
static inline uint32_t blocks_due(const blocks_charge *charge) {
    return charge->until - charge->substeps;
}

/* scene.c */
void *blocks_read(const system_source *source, system_facts *facts, failure *why);
void blocks_release(void *setup);

/* map.c */
bool blocks_read_legend(blocks_scene *blocks, const node *legend, failure *why);
bool blocks_read_text(blocks_scene *blocks, const node *map, failure *why);
bool blocks_read_image(blocks_scene *blocks, attachments *files, const node *name, failure *why);
/* The kind that a character of the legend names. */
bool blocks_kind_named(const blocks_scene *blocks, const char *name, place at, uint8_t *kind,
                       failure *why);

/* blast.c */
typedef enum { BLAST_SCRIPTED, BLAST_EXPLOSIVE, BLAST_COMMANDED } blast_source;

typedef struct {
    blast_source source;
    const node *keys;    /* or NULL */
    blast_def commanded; /* its strength is an energy; its radius is in cells, or 0 for the usual */
} blast_request;

/* Makes a charge, and adds its spokes to the table unless that is NULL. Only a scripted one gets a
 * spot and `until`. */
bool blocks_read_blast(const blocks_scene *blocks, blast_request request, direction_table *spokes,
                       blocks_charge *charge, failure *why);

/* ray_directions.c. Gives the charge its `first_spoke`, `rays` and `shares`. Without a pattern,
 * that many rays go evenly round. */
bool blocks_aim(const node *pattern, int rays, direction_table *spokes, blocks_charge *charge,
                place at, failure *why);

/* plan.c */
typedef struct {
    int left, top, right, bottom; /* the last two are exclusive */
} cell_box;

bool blocks_build(const void *setup, plan *target, queue *script, failure *why);
void blocks_enqueue_fill(const blocks_scene *blocks, queue *target, cell_box box, uint32_t substep);

/* commands.c */
bool blocks_apply_command(const void *setup, queue *target, uint32_t substep, command *given,
                          failure *why);

/* summary.c */
typedef struct {
    int64_t energy, damage, air, escaped, cutoff, rounding, live;
    int64_t push[2]; /* to the right, and down */
    int64_t destroyed, ray_steps;
} blocks_outcome;

int64_t blocks_entry(const plan *state, uint32_t entry);
blocks_outcome blocks_outcome_of(const blocks_scene *blocks, const plan *state);
json_t *blocks_summarize(const void *setup, const plan *state);

/* The lattice's departure from still air in a cell. Its square is about the energy there. */
double blocks_density(const plan *state, size_t cell);

/* bounds.c */
extern const lane_tolerance blocks_tolerances[];
event_bound blocks_event_bound(const void *setup, uint32_t kind);
void blocks_measure(const void *setup, const plan *state, measurement_sink *sink, void *context);

/* generate.c */
extern const scene_family blocks_families[];
void blocks_write_random_scene(text *scene, uint32_t seed);

#endif
