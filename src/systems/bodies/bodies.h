/* Rigid bodies: the radial impulse, and a contact solver for what it throws. */
#ifndef SYSTEMS_BODIES_BODIES_H
#define SYSTEMS_BODIES_BODIES_H

#include "core/keys.h"
#include "core/system.h"
#include "systems/bodies/solid.h"
#include "systems/common/blast.h"

/* Up to these limits, every lane fits the 128 MiB that any device can bind. */
enum {
    BODIES_MAX_COUNT = 1 << 17, /* of bodies, and of shapes */
    BODIES_MAX_HULLS = 1 << 15,
    BODIES_MAX_CONTACTS = 1 << 19,
    BODIES_MAX_SLOTS = 16,
    BODIES_MAX_COMPOUND = 16,  /* shapes of one body */
    BODIES_MAX_SHIELDS = 1024, /* static shapes, for a blast with shielding */
};

#define BODIES_LATEST 1e5 /* s, of what a scene scripts */

/* A body's shapes. One whose `hull` is BODIES_HULL or more has hulls[hull - BODIES_HULL]. */
typedef struct {
    bodies_shape *shapes;
    bodies_hull *hulls;
    int shape_count, hull_count; /* the latter in pages */
    bodies_traits traits;        /* its centre and inertia alone */
    float mass, reach;
    bodies_moments moments, unit_moments; /* the latter as if every density were 1 */
} bodies_compound;

/* A shape as a user gives it. The caller checks the ranges of all but the outline. */
typedef struct {
    bodies_outline outline;
    double density, friction, restitution;
    uint32_t category;
    bool sensor;
} bodies_part;

/* Bits for what an entry names. An edit changes nothing else, and adds its force and torque. */
enum {
    BODIES_GIVEN_POSITION = BODIES_SET_POSITION,
    BODIES_GIVEN_ROTATION = BODIES_SET_ROTATION,
    BODIES_GIVEN_VELOCITY = BODIES_SET_VELOCITY,
    BODIES_GIVEN_ANGULAR_VELOCITY = BODIES_SET_SPIN,
    BODIES_GIVEN_TYPE = 1 << 4,
    BODIES_GIVEN_ENABLED = 1 << 5,
    BODIES_GIVEN_SHAPES = 1 << 6,
    BODIES_GIVEN_MASS = 1 << 7,
    BODIES_GIVEN_ROTATION_LOCKS = 1 << 8,
    BODIES_GIVEN_LINEAR_DAMPING = 1 << 9,
    BODIES_GIVEN_ANGULAR_DAMPING = 1 << 10,
};

/* An entry of the scene's list, a spawned body, or an edit. Each has its own part of the keys. */
typedef struct {
    int type;
    bool enabled, asleep;
    double position[3], velocity[3], angular_velocity[3], force[3], torque[3];
    double mass, linear_damping, angular_damping;
    const node *rotation, *shapes, *rotation_locks;
    int copies[3];
    double spacing[3], jitter[3], tumble[3];
    double time;
    int body;

    const node *keys; /* all of the above, for the place of an error; NULL if there was no text */
    unsigned given;   /* BODIES_GIVEN_ bits */
    float unit_rotation[4];
    int locks;
    bodies_compound compound;
} bodies_entry;

typedef enum { BODIES_LISTED, BODIES_COMMANDED, BODIES_SCRIPTED } bodies_entry_kind;

typedef struct {
    blast_def def; /* its strength is an impulse per area */
    double falloff;
    uint32_t mask;
    bool shielding;
} bodies_blast_def;

typedef struct {
    int bodies, shapes, hulls, blasts;
} bodies_counts;

typedef struct {
    int pixels;
    double yaw, pitch, zoom;
} bodies_picture;

typedef struct {
    double speed;
    int most; /* in a substep; 0 for no events */
} bodies_hits;

enum { BODIES_NAME_SIZE = sizeof "body 131072" };

typedef struct {
    double gravity[3], substep, max_speed, sleep_after;
    int slices, neighbours;
    bool frozen;
    const node *list, *blasts, *edits;
    bodies_counts spare;
    bodies_picture picture;
    bodies_hits hits;

    uint32_t seed;
    bodies_entry *entries, *scripted;
    bodies_blast_def *charges;
    char (*names)[BODIES_NAME_SIZE]; /* of each slot's first body, where there are hits */
    size_t entry_count, scripted_count, charge_count;
    bodies_counts listed, capacity; /* the hulls count the stock ones */
    ground_def ground;
} bodies_scene;

/* No slot of a body or a shape under these is free. No page of hulls from this one on is in use,
 * unless it is 0. */
typedef struct {
    int body, shape, hull;
} bodies_vacancy;

/* The host's copy of a world. */
typedef struct {
    int count, shape_count, stride;
    const bodies_record *ledger;
    const bodies_traits *traits;
    const bodies_shape *shapes;
    const bodies_hull *hulls;
    const float *reach, *pose, *motion;
    const int *island;
} bodies_view;

typedef struct {
    triple position, axis; /* the rotation is the quaternion (axis, w) */
    double w;
    triple velocity, spin;
    double mass; /* 0 unless it is dynamic */
    bool awake;
} bodies_state;

extern const system_kind bodies_system;
extern const key bodies_table[], bodies_blast_table[];
extern const key_variant bodies_listed_variants[], bodies_edit_variants[], bodies_shape_variants[];
#define BODIES_BITS .accepts = "32 bits, as a whole number"

/* compound.c. Adds a shape to a compound, which starts zeroed but for its two arrays. They must
 * have room for one more shape, and for BODIES_HULL_PAGES more hulls if the part is a hull. It
 * allocates nothing, and returns what is wrong, or NULL. */
const char *bodies_add_part(bodies_compound *compound, const bodies_part *part);
bool bodies_read_compound(const node *shapes, bodies_compound *compound, failure *why);
void bodies_release_compound(bodies_compound *compound);
bool bodies_read_bits(const node *value, uint32_t *bits, failure *why); /* unless it is NULL */

/* entry.c. The caller releases the entry's form, even after a failure. */
bool bodies_read_entry(const node *keys, bodies_entry_kind kind, bodies_entry *entry, failure *why);
/* Takes the mass from the compound unless it is given, and checks its range. */
bool bodies_check_mass(bodies_entry *entry, failure *why);
bool bodies_check_motion(const bodies_entry *entry, int type, failure *why);
int bodies_copy_count(const bodies_entry *entry);
bodies_change bodies_change_of(const bodies_entry *entry);
bodies_change bodies_copy_of(const bodies_scene *setup, const bodies_entry *entry, int copy,
                             int body);

/* blast.c. `keys` has those of a scene's blast, or else only those that a command may add. */
bool bodies_read_blast(const node *keys, bool scripted, bodies_blast_def *charge, failure *why);
bool bodies_check_blast(const bodies_blast_def *charge, failure *why);
bodies_blast bodies_blast_of(const bodies_blast_def *charge);

/* scene.c */
void *bodies_read(const system_source *source, system_facts *facts, failure *why);
void bodies_release(void *setup);

/* store.c: the lanes that only the host writes. */
enum { BODIES_SHIELDS_OVERFLOW = BODIES_MAX_SHIELDS + 1 }; /* the word that says there are more */

typedef struct {
    int shapes[BODIES_MAX_COMPOUND], hulls[BODIES_MAX_COMPOUND * BODIES_HULL_PAGES];
    int unused_hulls; /* as in bodies_vacancy, before these are taken */
} bodies_places;

void bodies_store_compound(queue *target, int body, const bodies_compound *compound,
                           const bodies_places *places);
void bodies_drop_compound(queue *target, int body);
void bodies_store_traits(const bodies_scene *setup, queue *target, int body,
                         const bodies_entry *entry, bool whole);
void bodies_list_shields(const bodies_scene *setup, queue *target);
void bodies_add_shields(const bodies_scene *setup, queue *target, int body); /* that is new */
void bodies_add_lanes(const bodies_scene *setup, plan *target, queue *script);

/* plan.c */
bool bodies_build(const void *setup, plan *target, queue *script, failure *why);
void bodies_enqueue_blast(const bodies_scene *setup, queue *target, bodies_blast blast,
                          uint32_t substep);
void bodies_enqueue_change(const bodies_scene *setup, queue *target, bodies_change change,
                           bool is_static, bool is_new, uint32_t substep);

/* substep.c */
void bodies_add_substep(const bodies_scene *setup, plan *target);

/* ground.c */
bool bodies_take_ground(void *setup, const ground_def *ground, place at, failure *why);
/* Of the entry's shapes, and unless `kept` is NULL, of those that its body has there. */
bool bodies_check_width(const bodies_scene *setup, const bodies_view *kept,
                        const bodies_entry *entry, int type, failure *why);
int bodies_ground_slot(const bodies_scene *setup); /* or BODIES_NONE */
void bodies_add_ground(const bodies_scene *setup, plan *target);

/* order.c */
void bodies_order_statics(const bodies_scene *setup, plan *target);

/* room.c. A free slot for a spawn, or else that of the body which the command names. */
bool bodies_find_body(const bodies_scene *setup, const plan *state, const command *given, int *body,
                      failure *why);
/* What the body has now counts as free. Places that are then used must be noted. */
bool bodies_find_places(const bodies_scene *setup, const plan *state, int body,
                        const bodies_compound *compound, bodies_places *places, failure *why);
void bodies_note_places(queue *target, const bodies_compound *compound,
                        const bodies_places *places);

/* commands.c. These two carry out a command whose keys have been read, and allocate nothing but the
 * queue's room. An entry needs numbers within the ranges of their keys, a `unit_rotation`, and to
 * have passed bodies_check_mass. A spawn takes every field, given or not, and sets `given->object`.
 */
bool bodies_spawn_or_edit(const bodies_scene *setup, queue *target, uint32_t substep,
                          command *given, bodies_entry *entry, failure *why);
bool bodies_set_off(const bodies_scene *setup, queue *target, uint32_t substep,
                    const bodies_blast_def *charge, failure *why);
bool bodies_apply_command(const void *setup, queue *target, uint32_t substep, command *given,
                          failure *why);

/* summary.c */
bodies_view bodies_view_of(const bodies_scene *setup, const plan *state);
bodies_state bodies_state_of(const bodies_view *view, int body);
json_t *bodies_summarize(const void *setup, const plan *state);

/* bounds.c */
extern const lane_tolerance bodies_tolerances[];
event_bound bodies_event_bound(const void *setup, uint32_t kind);
void bodies_measure(const void *setup, const plan *state, measurement_sink *sink, void *context);

/* generate.c */
extern const scene_family bodies_families[];
void bodies_write_random_scene(text *scene, uint32_t seed);

#endif
