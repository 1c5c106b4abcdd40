/* The suspended-particle explosion: fuel particles that burn in the shared air solver. */
#ifndef SYSTEMS_FIREBALL_FIREBALL_H
#define SYSTEMS_FIREBALL_FIREBALL_H

#include "core/system.h"
#include "systems/air/air.h"
#include "systems/common/blast.h"
#include "systems/fireball/layout.h"
#include "systems/fireball/solid.h"
#include "systems/fireball/turbulence_layout.h"

#define FIREBALL_AMBIENT 293.0    /* K */
#define FIREBALL_LONGEST_TIME 1e4 /* s, of what a scene scripts */

enum { FIREBALL_MAX_PARTICLES = 1 << 22 }; /* every lane then fits the 128 MiB of a binding */
enum { FIREBALL_MULTIGRID, FIREBALL_GAUSS_SEIDEL };
enum { FIREBALL_SEMI_LAGRANGIAN, FIREBALL_MACCORMACK };
enum { FIREBALL_Y_UP, FIREBALL_Z_UP };
enum { FIREBALL_EXCESS, FIREBALL_KILOKELVIN };
enum { FIREBALL_FIRE_VIEW, FIREBALL_PARTICLE_VIEW };
enum { FIREBALL_CLEAR, FIREBALL_NIGHT };

/* The model's own parameters. docs/fireball.md says how those left out are derived. */
typedef struct {
    double fuel_density, gas_yield, burn_rate, soot_yield, soot_decay;
    double flame_temperature, ignition_temperature, drag, heat_exchange;
    double diffusion, cooling, buoyancy, confinement, viscosity, lid;
    double stirring, eddy_size, eddy_life;
} fireball_raw;

typedef struct {
    int view, background, pixels;
    double yaw, pitch, zoom, exposure, detail;
} fireball_picture;

typedef struct {
    bool flipbook, crop, motion;
    bool vdb, velocity, flame, fade, ply;
    int refine, up, temperature;
} fireball_exports;

typedef struct {
    const node *center;
    double radius, ignite_at, core;
    int particles;

    double at[3]; /* m */
    double mass;  /* kg */
} fireball_ball;

/* A blast, whose strength is in m/s, or a heating. */
typedef struct {
    blast_def def;
    const node *position; /* as a scene gives it, with a figure for each of its axes */
    command_kind kind;
} fireball_blast;

typedef struct {
    const node *cells, *open, *obstacles, *fuel, *blasts, *heat;
    int spare, spare_particles;
    double spare_radius;
    double cell, substep;
    double size, burn_time, rise, swirl, soot, turbulence;
    int advection, solver, sweeps, cycles;
    fireball_raw raw;
    fireball_picture picture;
    fireball_exports export;

    uint32_t seed;
    int axes, extent[3]; /* cells; the third is 0 in 2D */
    unsigned walls;
    solid *solids;
    fireball_ball *balls;
    fireball_blast *scripted;
    size_t solid_count, ball_count, scripted_count;
    int particles; /* with the spare ones */
    double radius; /* m, of the largest ball that there is or may be */
    ground_def ground;
} fireball_scene;

typedef enum {
    FIREBALL_UNIGNITED,
    FIREBALL_BURNING,
    FIREBALL_SPENT,
    FIREBALL_STATES
} fireball_state;

/* One particle, in SI units. */
typedef struct {
    double position[3], velocity[3];
    double temperature;
    double fuel; /* share left */
    fireball_state state;
    bool escaped;
    bool unused; /* belongs to no ball */
} fireball_particle;

typedef struct {
    double fuel_start, fuel_left, fuel_burnt; /* kg; the last as the air received it */
    int states[FIREBALL_STATES], escaped;
    double peak_temperature; /* K, of the air now */
    double radius;           /* m: the rms distance of the particles from their centroid */
} fireball_outcome;

extern const system_kind fireball_system;
extern const key fireball_table[], fireball_ball_table[], fireball_blast_table[],
    fireball_heat_table[];
extern const char *const fireball_face_names[]; /* in the order of the bits of `walls` */

/* scene.c */
void *fireball_read(const system_source *source, system_facts *facts, failure *why);
void fireball_release(void *setup);
bool fireball_take_ground(void *setup, const ground_def *ground, place at, failure *why);
air_grid fireball_grid(const fireball_scene *fire);
bool fireball_blocks_air(const void *setup, double x, double y, double z);

/* fuel.c */
double fireball_mass_of(const fireball_scene *fire, double radius); /* kg */
bool fireball_read_ball(const fireball_scene *fire, const node *item, fireball_ball *ball,
                        failure *why);
bool fireball_read_fuel(fireball_scene *fire, const node *section, failure *why);

/* derive.c */
void fireball_derive(fireball_scene *fire);
air_settings fireball_air_settings(const fireball_scene *fire);

/* spawn.c */
double fireball_mass_unit(const fireball_scene *fire); /* kg */
uint32_t fireball_slot_count(const fireball_scene *fire);
void fireball_add_particles(const fireball_scene *fire, plan *target);
void fireball_spawn_scene(const fireball_scene *fire, queue *target);
bool fireball_spawn(const fireball_scene *fire, queue *target, uint32_t substep, command *given,
                    failure *why);
bool fireball_remove(const fireball_scene *fire, queue *target, uint32_t substep,
                     const command *given, failure *why);

/* blast.c */
bool fireball_read_blasts(fireball_scene *fire, failure *why);
void fireball_enqueue_blast(const fireball_scene *fire, queue *target,
                            const fireball_blast *given_blast, uint32_t substep);

/* turbulence.c */
fireball_turbulence_params fireball_turbulence_of(const fireball_scene *fire);
void fireball_add_turbulence(const fireball_scene *fire, plan *target);

/* plan.c */
bool fireball_build(const void *setup, plan *target, queue *script, failure *why);

/* commands.c */
bool fireball_apply_command(const void *setup, queue *target, uint32_t substep, command *given,
                            failure *why);

/* summary.c */
typedef struct {
    const fireball_scene *fire;
    const float *position, *velocity, *temperature, *fuel, *mass, *fineness;
} fireball_cloud;
fireball_cloud fireball_cloud_of(const fireball_scene *fire, const plan *state);
fireball_particle fireball_particle_of(const fireball_cloud *cloud, int particle);
fireball_outcome fireball_outcome_of(const fireball_scene *fire, const plan *state);
json_t *fireball_summarize(const void *setup, const plan *state);

/* sample.c */
extern const char *const fireball_sampled_lanes[];
point_sample fireball_sample(const void *setup, const plan *state, const float position[3]);

/* bounds.c */
extern const lane_tolerance fireball_tolerances[];
event_bound fireball_event_bound(const void *setup, uint32_t kind);
void fireball_measure(const void *setup, const plan *state, measurement_sink *sink, void *context);

/* generate.c */
extern const scene_family fireball_families[];
void fireball_write_random_scene(text *scene, uint32_t seed);

#endif
