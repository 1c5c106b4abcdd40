/* Commands as structs, for those that a game sends in every frame. brisance.h includes this file.
 *
 * Start each from its brs_default_ function. A member is the key of that name in the system's page
 * of the manual, and is checked as that is. One that is left at BRS_USUAL or NULL is not sent, so
 * the system's own default holds. Nothing is parsed or allocated, and nothing is kept. */
#ifndef BRISANCE_DEFINITIONS_H
#define BRISANCE_DEFINITIONS_H

#include "brisance.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BRS_USUAL (-1)

/* A system refuses an option that is another's. */
typedef struct brs_blast_def {
    const char *system;
    float position[3], radius, strength;
    float speed;           /* lab */
    float falloff;         /* bodies, blocks */
    uint32_t mask;         /* bodies; all bits by default */
    bool shielding;        /* bodies */
    const char *algorithm; /* crater */
    const char *model;     /* blocks */
    float hardness;        /* blocks */
    int32_t rays;          /* blocks */
} brs_blast_def;

BRS_API brs_blast_def brs_default_blast_def(void);
BRS_API bool brs_explode(brs_world *world, const brs_blast_def *blast, brs_error *error);

/* A charge, a fuel or an inert object in the lab. */

enum { BRS_OUTLINE_DISC = 0, BRS_OUTLINE_BOX = 1, BRS_OUTLINE_CAPSULE = 2 };

typedef struct brs_object_def {
    const char *material;
    uint32_t outline;     /* a BRS_OUTLINE_ */
    float from[2], to[2]; /* a disc's centre is `from`; a box's corners; a capsule's ends */
    float radius;         /* of a disc or a capsule */
    float temperature;
    float velocity[2], spin;
} brs_object_def;

BRS_API brs_object_def brs_default_object_def(void);
BRS_API bool brs_spawn_object(brs_world *world, const brs_object_def *def, uint32_t *object,
                              brs_error *error);

/* A change to such an object's motion or place. All 0 is none. */
typedef struct brs_object_edit {
    bool sets_velocity;
    float velocity[2], push[2], offset[2];
} brs_object_edit;

BRS_API bool brs_edit_object(brs_world *world, uint32_t object, const brs_object_edit *edit,
                             brs_error *error);

/* A ball of fuel in the fireball. */

typedef struct brs_fuel_def {
    float center[3], radius;
    int32_t particles;
    float ignite_at, core;
} brs_fuel_def;

BRS_API brs_fuel_def brs_default_fuel_def(void);
BRS_API bool brs_spawn_fuel(brs_world *world, const brs_fuel_def *def, uint32_t *object,
                            brs_error *error);

/* A rigid body. */

/* In the body's frame. Its first members mean what they do in a brs_shape. */
typedef struct brs_shape_def {
    uint32_t kind;
    float center[3], extent[3], radius;
    uint32_t point_count;
    const float *points;
    uint32_t category;
    float density, friction, restitution;
    bool sensor;
} brs_shape_def;

typedef struct brs_body_def {
    uint32_t type; /* a BRS_BODY_ */
    float position[3], rotation[4];
    float velocity[3], angular_velocity[3];
    float force[3], torque[3];
    float mass;
    float linear_damping, angular_damping;
    uint32_t rotation_locks; /* 1 for x, 2 for y and 4 for z */
    bool enabled, asleep;
    uint32_t shape_count; /* at most 16 */
    const brs_shape_def *shapes;
} brs_body_def;

/* The members of a brs_body_def that an edit changes. */
enum {
    BRS_EDIT_TYPE = 1 << 0,
    BRS_EDIT_POSITION = 1 << 1,
    BRS_EDIT_ROTATION = 1 << 2,
    BRS_EDIT_VELOCITY = 1 << 3,
    BRS_EDIT_ANGULAR_VELOCITY = 1 << 4,
    BRS_EDIT_FORCE = 1 << 5,
    BRS_EDIT_TORQUE = 1 << 6,
    BRS_EDIT_MASS = 1 << 7,
    BRS_EDIT_LINEAR_DAMPING = 1 << 8,
    BRS_EDIT_ANGULAR_DAMPING = 1 << 9,
    BRS_EDIT_ROTATION_LOCKS = 1 << 10,
    BRS_EDIT_ENABLED = 1 << 11,
    BRS_EDIT_ASLEEP = 1 << 12,
    BRS_EDIT_SHAPES = 1 << 13
};

BRS_API brs_shape_def brs_default_shape_def(void);
BRS_API brs_body_def brs_default_body_def(void);
BRS_API bool brs_spawn_body(brs_world *world, const brs_body_def *def, uint32_t *object,
                            brs_error *error);
BRS_API bool brs_edit_body(brs_world *world, uint32_t object, const brs_body_def *def,
                           uint32_t members, brs_error *error);

#ifdef __cplusplus
}
#endif

#endif
