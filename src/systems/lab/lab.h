/* The lab's scene, as read and checked, and the parts of the system that work from it. */
#ifndef SYSTEMS_LAB_LAB_H
#define SYSTEMS_LAB_LAB_H

#include "core/shape.h"
#include "core/system.h"
#include "formats/png.h"
#include "systems/air/air.h"
#include "systems/lab/materials.h"

enum {
    LAB_MAX_SIDE = 2048,
    LAB_MAX_CELLS = 1 << 21,
    LAB_MAX_PARTICLES = 1 << 22,
    LAB_MAX_OBJECTS = 1024,
    LAB_MAX_SHAPES = 256, /* of terrain, and of heaters */
    LAB_LARGE_PARTICLES = 20000,
    LAB_LARGE_CELLS = 32768,
    LAB_NAME_SIZE = 64,
};

/* Widening a one-cell wall to sqrt(2) cells leaves no diagonal gap between its air cells. */
#define LAB_AIR_MARGIN 0.21

typedef struct {
    char name[LAB_NAME_SIZE];
    const lab_material *material;
    shape outline;
    double temperature, temperature_step;
    double velocity[2], spin;
    double channels[LAB_CHANNELS];
    image channel_map;
    int first, count; /* its particles */
} lab_body;

typedef struct {
    shape_nodes given;
    shape outline;
    bool cut;
} lab_terrain;

typedef struct {
    shape_nodes given;
    shape outline;
    double temperature, start, rise, stop, flicker, frequency;
} lab_burner;

typedef struct {
    double temperature, ramp, draught[2], diffusion, cooling, buoyancy;
    bool exchange;
} lab_air_keys;

typedef struct {
    bool enabled;
    double excursion, floor, baseline, cooldown;
} lab_detector_keys;

typedef enum { LAB_BURST_RANDOM, LAB_BURST_RADIAL } lab_burst;

typedef struct {
    uint32_t seed;
    int cells[2];
    double cell, substep, enclosure, gravity[2], friction;
    int burst;
    lab_air_keys air;
    lab_detector_keys detector;
    const node *terrain, *heaters, *objects;

    lab_terrain *shapes;
    lab_burner *burners;
    lab_body *bodies;
    size_t shape_count, burner_count, body_count;
    uint16_t *sites; /* for each of the four places in a cell, its object counted from 1 */
    int particles;
} lab_scene;

extern const system_kind lab_system;

/* scene.c, objects.c */
void *lab_read(const system_source *source, system_facts *facts, failure *why);
void lab_release(void *setup);
bool lab_read_objects(lab_scene *lab, const char *folder, system_facts *facts, failure *why);
air_settings lab_air_settings(const lab_scene *lab);
uint32_t lab_substeps_in(const lab_scene *lab, double seconds);

/* terrain.c */
double lab_terrain_distance(const lab_scene *lab, double x, double y); /* all in cells */
double lab_terrain_clearance(const lab_scene *lab, double x, double y);
bool lab_terrain_admits(const lab_scene *lab, double x, double y);
bool lab_terrain_blocks_air(const void *setup, double x, double y, double z); /* in metres */
void lab_add_terrain(const lab_scene *lab, plan *target);
uint32_t lab_node_count(const lab_scene *lab);

/* spawn.c */
bool lab_claim_sites(lab_scene *lab, size_t body, failure *why);
void lab_add_particles(const lab_scene *lab, plan *target);
double lab_first_temperature(const lab_body *body, int index);

/* plan.c */
bool lab_build(const void *setup, plan *target, failure *why);

/* summary.c */
typedef struct {
    int vented;
    double first_ignition, first_vent; /* s; NAN if never */
    double peak_pressure, mean_gas, mean_crack;
    double fragment_speed; /* m/s: the mean at launch; 0 with no vent */
    double lowest_vent;    /* K: the coolest particle at launch; NAN with no vent */
} lab_outcome;
lab_outcome lab_outcome_of(const lab_scene *lab, const plan *state, size_t body);
json_t *lab_summarize(const void *setup, const plan *state);

/* bounds.c */
extern const lane_tolerance lab_tolerances[];
bool lab_near_threshold(const void *setup, const step_outcome *step, const char *lane,
                        uint32_t element);
event_bound lab_event_bound(const void *setup, uint32_t kind);
void lab_measure(const void *setup, const plan *state, measurement_sink *sink, void *context);

/* random_scene.c, generate.c */
void lab_write_random_scene(text *scene, uint32_t seed);
extern const scene_family lab_families[];

#endif
