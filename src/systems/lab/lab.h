/* The lab's scene, as read and checked, and the parts of the system that work from it. */
#ifndef SYSTEMS_LAB_LAB_H
#define SYSTEMS_LAB_LAB_H

#include "core/shape.h"
#include "core/system.h"
#include "formats/png.h"
#include "systems/air/air.h"
#include "systems/common/blast.h"
#include "systems/lab/materials.h"

enum {
    LAB_MAX_SIDE = 2048,
    LAB_MAX_CELLS = 1 << 21,
    LAB_MAX_PARTICLES = 1 << 22,
    LAB_MAX_OBJECTS = 1024,
    LAB_MAX_SHAPES = 256,   /* of terrain, of heaters, and of each kind of scripted command */
    LAB_LEGEND_KINDS = 128, /* of terrain: one for each ASCII character, and 0 for none */
    LAB_KINDS = LAB_LEGEND_KINDS + LAB_MAX_SHAPES, /* then one for each piece of `terrain` */
    LAB_MIN_SIDE = 8,
    LAB_NAME_SIZE = 64,
    LAB_SITES_PER_SIDE = 2, /* of a cell: where its particles start */
    LAB_PARTICLES_PER_CELL = LAB_SITES_PER_SIDE * LAB_SITES_PER_SIDE,
    LAB_AIR_CYCLES = 2, /* of multigrid */
};

/* A batch may not outlast the cooldown, lest an event be overwritten. So that a command can shorten
 * it to this, no batch is longer. */
#define LAB_TUNABLE_COOLDOWN 0.1 /* s */
#define LAB_FASTEST_DRAUGHT 50.0 /* m/s */
#define LAB_HARDNESS_KEY(owner) \
    { KEY(owner, hardness, KEY_NUMBER), 0.01, 1e6 }
#define LAB_NEVER 1e6    /* s: the latest time that a scene can name */
#define LAB_FARTHEST 1e4 /* m: of a blast or a heating, and its largest radius */
#define LAB_AIR_DRAG 1.0 /* 1/s, of the air toward the draught */
#define LAB_PUFF_SECONDS 0.07
#define LAB_SPAWNED_NAME "spawned"

typedef struct {
    char name[LAB_NAME_SIZE];
    const lab_material *material;
    shape outline;
    double temperature, temperature_step;
    double velocity[2], spin;
    double channels[LAB_CHANNELS];
    image channel_map;
    double start, stop;
    int first, count;     /* its particles */
    uint16_t claim;       /* its mark on the sites; 0 if it comes later, and may overlap others */
    bool ignores_terrain; /* it is spawned where the host cannot know what has been dug */
} lab_object_def;

typedef struct {
    shape_nodes given;
    shape outline;
    bool cut;
    double hardness; /* 0 for rock */
} lab_terrain;

/* An entry of the legend. */
typedef struct {
    bool listed;
    int colour[3];   /* the first is negative if it has none */
    double hardness; /* 0 for rock */
} lab_terrain_kind;

typedef enum { LAB_SOIL, LAB_ROCK } lab_ground;

/* A box of cells that all become one kind of terrain, or else each its own. */
typedef struct {
    double time;
    int corner[2], size[2];
    const char *with;
    int kind; /* -1 for those in lab.brush */
} lab_fill;

typedef struct {
    double time;
    int object;
    double velocity[2], push[2], offset[2]; /* `velocity` is NAN unless it is set */
} lab_edit;

typedef struct {
    shape_nodes given;
    shape outline;
    double temperature, start, rise, stop, flicker, frequency;
} lab_heater_def;

typedef struct {
    double temperature, ramp, draught[2], diffusion, cooling, buoyancy;
    bool exchange, variable;
} lab_air_keys;

/* A change of the draught. */
typedef struct {
    double time, draught[2];
} lab_gust;

typedef struct {
    bool enabled;
    double excursion, floor, baseline, cooldown;
} lab_detector_keys;

/* A blast or a heating. A blast's strength is in kelvin over the ambient. */
typedef struct {
    blast_def def;
    double speed; /* m/s, of a blast; NAN for what its strength gives */
} lab_blast;

/* The lane lab.book, which only the host writes. */
typedef struct {
    uint32_t substep, blasts; /* how many were commanded before that substep */
    uint32_t spawned;
} lab_command_counts;

typedef enum { LAB_SEDOV_RINGS, LAB_LEGACY_RINGS } lab_rings;

typedef struct {
    int pixels, rings;
    bool effects;
} lab_picture_keys;

typedef enum { LAB_BURST_RANDOM, LAB_BURST_RADIAL } lab_burst;

typedef struct {
    uint32_t seed;
    int cells[2];
    double cell, substep, enclosure, gravity[2], friction;
    int burst, spare, spare_particles;
    lab_air_keys air;
    lab_detector_keys detector;
    lab_picture_keys picture;
    bool wave, embers;
    const node *open, *terrain, *legend, *heaters, *objects, *blasts, *heat, *fills, *edits;
    const node *gusts;
    const char *map, *image;

    unsigned open_edges; /* LAB_OPEN_ bits */
    bool has_terrain, terrain_changes;
    lab_terrain_kind kinds[LAB_LEGEND_KINDS];
    uint8_t *level; /* the kind of each cell of `map` or `image`, from the floor up; or NULL */
    lab_fill *scripted_fills;
    lab_edit *scripted_edits;
    lab_gust *scripted_gusts;
    lab_terrain *shapes;
    lab_heater_def *heater_defs;
    lab_object_def *bodies;
    lab_blast *scripted; /* the blasts, then the heats */
    size_t shape_count, heater_count, body_count;
    uint16_t *sites; /* for each of the four places in a cell, its object counted from 1 */
    int particles;   /* of the scene's objects */
    int capacity;    /* with the spare ones */
} lab_scene;

extern const system_kind lab_system;
extern const key lab_table[], lab_object_table[], lab_blast_table[], lab_heat_table[],
    lab_fill_table[], lab_edit_table[];
extern const key_variant lab_legend_variants[];
enum { LAB_FIRST_COMMAND_KEY = 4 }; /* of a blast's table */

/* scene.c, objects.c */
void *lab_read(const system_source *source, system_facts *facts, failure *why);
void lab_release(void *setup);
bool lab_read_objects(lab_scene *lab, attachments *files, failure *why);
bool lab_read_spawned(const lab_scene *lab, const node *item, lab_object_def *body, failure *why);
bool lab_read_detector(const node *keys, lab_detector_keys *result, failure *why);
bool lab_check_stable(const lab_scene *lab, const lab_material *material, place at, failure *why);
air_settings lab_air_settings(const lab_scene *lab);
double lab_ambient_at(const lab_scene *lab, uint32_t substep); /* K */

/* level.c */
bool lab_read_level(lab_scene *lab, const system_source *source, failure *why);
bool lab_kind_named(const lab_scene *lab, const char *name, place at, int *kind, failure *why);
double lab_hardness_of(const lab_scene *lab, int kind); /* 0 for rock, and for no terrain */
double lab_level_distance(const lab_scene *lab, lab_ground ground, double x, double y); /* cells */

/* terrain.c */
double lab_ground_distance(const lab_scene *lab, lab_ground ground, double x, double y); /* cells */
bool lab_terrain_admits(const lab_scene *lab, double x, double y);            /* in cells */
bool lab_terrain_blocks_air(const void *setup, double x, double y, double z); /* in metres */
void lab_add_terrain(const lab_scene *lab, plan *target);
int lab_node_pitch(const lab_scene *lab);
uint32_t lab_node_count(const lab_scene *lab);

/* digging.c */
void lab_add_digging(const lab_scene *lab, plan *target);
bool lab_read_fills(lab_scene *lab, failure *why);
void lab_add_fills(const lab_scene *lab, plan *target, queue *script);
bool lab_apply_fill(const lab_scene *lab, queue *target, uint32_t substep, const command *given,
                    failure *why);

/* wave.c. The first adds what digging needs of the wave even where that is off. */
void lab_add_wave_lanes(const lab_scene *lab, plan *target);
void lab_add_wave_source(const lab_scene *lab, plan *target);
void lab_add_wave_step(const lab_scene *lab, plan *target);
void lab_add_wave_stage(const lab_scene *lab, plan *target, const stage *declared, uint32_t period);
void lab_add_appraisal(const lab_scene *lab, plan *target);
void lab_enqueue_pulse(const lab_scene *lab, queue *target, lab_blast_disc reach, uint32_t substep);
bool lab_is_lump(const lab_scene *lab, const lab_object_def *body, double x, double y); /* cells */
extern const char *const lab_sampled_lanes[];
point_sample lab_sample(const void *setup, const plan *state, const float position[3]);

/* play.c */
void lab_add_retirement(const lab_scene *lab, plan *target);
void lab_add_wind(const lab_scene *lab, plan *target);
extern const key lab_gust_table[];
bool lab_read_gust(const lab_scene *lab, const node *keys, bool scripted, lab_gust *gust,
                   failure *why);
float lab_wind_gain(const lab_scene *lab, const lab_gust *gust, int axis); /* for "lab.wind" */
bool lab_read_gusts(lab_scene *lab, failure *why);
void lab_add_gusts(const lab_scene *lab, plan *target, queue *script);
bool lab_read_edits(lab_scene *lab, failure *why);
bool lab_read_edit(const node *keys, bool scripted, lab_edit *edit, failure *why);
void lab_enqueue_edit(const lab_scene *lab, queue *target, const lab_edit *edit, int first,
                      int count, uint32_t substep);

/* spawn.c */
bool lab_count_particles(const lab_scene *lab, lab_object_def *body,
                         failure *why);        /* marks its claim */
uint32_t lab_slot_count(const lab_scene *lab); /* the scene's objects, then the spare ones */
bool lab_has_later_objects(const lab_scene *lab);
/* Writes a body's blueprint, traits and staged first state, for lab.place to take. */
void lab_stage_object(const lab_scene *lab, queue *target, const lab_object_def *body, int slot,
                      int number);
void lab_add_particles(const lab_scene *lab, plan *target, queue *script);
double lab_first_temperature(const lab_object_def *body, int index);

/* plan.c */
bool lab_build(const void *setup, plan *target, queue *script, failure *why);
lab_air_params lab_air_params_of(const lab_scene *lab);
lab_tuning lab_tuning_of(const lab_scene *lab, const lab_detector_keys *keys);
int lab_first_blast_slot(const lab_scene *lab);

/* script.c */
bool lab_read_blasts(lab_scene *lab, failure *why);
void lab_add_script(const lab_scene *lab, plan *target, queue *script);
bool lab_misses(const lab_scene *lab, const lab_blast *blast);
/* `index` counts the event slots of blasts: the scripted ones', then the commanded ones'. */
void lab_enqueue_blast(const lab_scene *lab, queue *target, const lab_blast *blast, size_t index,
                       uint32_t substep);
void lab_enqueue_heat(const lab_scene *lab, queue *target, const lab_blast *heat, uint32_t substep);
void lab_enqueue_for_object(const lab_scene *lab, queue *target, const stage *ordered,
                            const lab_object_def *body, int slot, uint32_t substep);

/* commands.c */
bool lab_apply_command(const void *setup, queue *target, uint32_t substep, command *given,
                       failure *why);

/* summary.c */
typedef struct {
    int vented, gone;
    double first_ignition, first_vent; /* s; NAN if never */
    double last_vent;                  /* likewise, and without the wave */
    double centre[2];                  /* m, of the particles that are not gone; NAN with none */
    double peak_pressure, mean_gas, mean_crack;
    double fragment_speed; /* m/s: the mean at launch; 0 with no vent */
    double lowest_vent;    /* K: the coolest particle at launch; NAN with no vent */
} lab_outcome;
lab_outcome lab_outcome_of(const lab_scene *lab, const plan *state, size_t slot);
double lab_carved(const lab_scene *lab, const plan *state); /* m^2 */
json_t *lab_summarize(const void *setup, const plan *state);

/* bounds.c */
extern const lane_tolerance lab_tolerances[];
void lab_move_thresholds(const void *setup, const plan *state, double share);
event_bound lab_event_bound(const void *setup, uint32_t kind);
void lab_measure(const void *setup, const plan *state, measurement_sink *sink, void *context);

/* generate.c */
void lab_write_random_scene(text *scene, uint32_t seed);
extern const scene_family lab_families[];

#endif
