/* Views: what a game draws and feels, in forms that do not change with a model's lanes.
 * brisance.h includes this file.
 *
 * `system` may be NULL where the scene has only one. A function that lists things writes the first
 * `capacity` of them, and sets `count` to how many there are. The array may be NULL if `capacity`
 * is 0. None of them changes the world. */
#ifndef BRISANCE_VIEWS_H
#define BRISANCE_VIEWS_H

#include "brisance.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Particles, of the lab or the fireball, and a crater's debris. */

enum {
    BRS_PARTICLE_UNLIT = 0,
    BRS_PARTICLE_BURNING = 1,
    BRS_PARTICLE_SPENT = 2,  /* all burnt */
    BRS_PARTICLE_VENTED = 3, /* a fragment of a charge that has burst */
    BRS_PARTICLE_DIRT = 4, /* a clod of the lab's dug soil; its object and material are BRS_NONE */
    /* A crater's destroyed block. Its lengths are in voxels, its material is for brs_block_name,
     * `burnt` is the share of its life that has passed, and it has no object or temperature. */
    BRS_PARTICLE_DEBRIS = 5
};

#define BRS_NONE UINT32_MAX

typedef struct brs_particle {
    float position[3]; /* m */
    float velocity[3]; /* m/s */
    float temperature; /* K */
    float burnt;       /* 0 to 1 */
    uint32_t object;   /* as events and commands number it */
    uint32_t material; /* for brs_material_name; BRS_NONE in a fireball */
    uint32_t state;    /* a BRS_PARTICLE_ */
    uint32_t id;       /* the same in every frame, for as long as its object lasts */
} brs_particle;

/* Those that exist now, by rising `id`: none of a removed object, and none that has escaped or
 * burnt away. */
BRS_API bool brs_get_particles(brs_world *world, const char *system, brs_particle *particles,
                               size_t capacity, size_t *count, brs_error *error);

/* One of the lab's objects, for a game that draws straight from the lanes. */
typedef struct brs_object {
    uint32_t object, material;
    uint32_t first, count; /* its particles' places in the lanes, which are also their ids */
} brs_object;

/* The bit of the lane "lab.status" for a particle that has escaped or burnt away. */
enum { BRS_LAB_GONE = 8 };

/* Those that exist now, by rising `first`. It reads nothing back from a device, nor waits for one.
 */
BRS_API bool brs_get_objects(const brs_world *world, brs_object *objects, size_t capacity,
                             size_t *count, brs_error *error);

/* One of the lab's materials, as scenes name it; NULL past the last. */
BRS_API const char *brs_material_name(uint32_t material);

/* Volumes: a value for each cell of the lab's or the fireball's air. */

typedef enum brs_field {
    BRS_FIELD_TEMPERATURE = 0, /* K */
    BRS_FIELD_VELOCITY_X = 1,  /* m/s */
    BRS_FIELD_VELOCITY_Y = 2,
    BRS_FIELD_VELOCITY_Z = 3, /* in 3D */
    BRS_FIELD_SOOT = 4,       /* 1/m, in a fireball */
    BRS_FIELD_OXYGEN = 5,     /* as a share of fresh air's, in the lab */
    /* Metres to the lab's terrain, and under 0 within it. It is exact only within a cell or so,
     * and follows a fill within five substeps. */
    BRS_FIELD_DISTANCE = 6
} brs_field;

/* Sample (x, y, z) is base + scale * values[x * pitch[0] + y * pitch[1] + z * pitch[2]], and lies
 * at origin + cell * (x, y, z). Nothing is copied for it on the CPU. */
typedef struct brs_volume {
    const float *values; /* valid until the world next changes */
    int32_t size[3];     /* the third is 1 in 2D */
    int32_t pitch[3];    /* in values; the first is 1 */
    float origin[3];     /* m */
    float cell;          /* m */
    float base, scale;
} brs_volume;

BRS_API bool brs_get_volume(brs_world *world, const char *system, brs_field field,
                            brs_volume *volume, brs_error *error);

/* Terrain: the lab's ground, the fireball's obstacles, the map of blocks, or a crater's voxels. */

typedef struct brs_terrain {
    int32_t size[3]; /* cells; the third is 1 in 2D */
    float cell;      /* its side, in the units of that system's positions */
} brs_terrain;

BRS_API bool brs_get_terrain(brs_world *world, const char *system, brs_terrain *terrain,
                             brs_error *error);

/* Reads a box of up to 2^24 cells, as they are now, in the order of brs_fill. A cell is 0 if it is
 * empty or lies outside. Otherwise it is a block's number in a crater; elsewhere its legend's
 * character, or 1 if it comes from a shape. */
BRS_API bool brs_get_cells(brs_world *world, const char *system, const int32_t corner[3],
                           const int32_t size[3], uint16_t *cells, brs_error *error);

/* The block state that such a number stands for in the world's crater, or NULL. It is valid until
 * the world next changes. */
BRS_API const char *brs_block_name(const brs_world *world, uint16_t block);

/* Rigid bodies. These need no `system`. */

enum { BRS_BODY_STATIC = 0, BRS_BODY_KINEMATIC = 1, BRS_BODY_DYNAMIC = 2 };

typedef struct brs_body {
    uint32_t object;
    uint32_t type; /* a BRS_BODY_ */
    uint32_t enabled, awake;
    float mass;                /* kg; 0 unless it is dynamic */
    float position[3];         /* m */
    float rotation[4];         /* a unit quaternion x, y, z, w */
    float velocity[3];         /* m/s */
    float angular_velocity[3]; /* rad/s */
} brs_body;

BRS_API bool brs_get_bodies(brs_world *world, brs_body *bodies, size_t capacity, size_t *count,
                            brs_error *error);

enum { BRS_MAX_HULL_POINTS = 64 };

/* In its body's frame. Members mean what they do in a brs_shape, and are 0 where they have no use.
 */
typedef struct brs_body_shape {
    uint32_t object;
    uint32_t kind; /* a BRS_SHAPE_ */
    float center[3], extent[3], radius;
    uint32_t point_count;
    float points[BRS_MAX_HULL_POINTS][3];
} brs_body_shape;

/* Body by body. They change only by commands. */
BRS_API bool brs_get_body_shapes(brs_world *world, brs_body_shape *shapes, size_t capacity,
                                 size_t *count, brs_error *error);

/* What is felt at a place, which is in the units of that system's events. */

/* As brs_get_effects, but of one system's blasts, each weighted by its size and its distance. */
BRS_API bool brs_get_effects_at(const brs_world *world, const char *system, const float position[3],
                                brs_effects *effects, brs_error *error);

typedef struct brs_point_sample {
    float push[3];     /* m/s: what a small loose body there would gain or be carried along by */
    float temperature; /* K */
} brs_point_sample;

/* For what the game moves by itself, such as a player. The lab and the fireball can be sampled. */
BRS_API bool brs_sample(brs_world *world, const char *system, const float position[3],
                        brs_point_sample *sample, brs_error *error);

#ifdef __cplusplus
}
#endif

#endif
