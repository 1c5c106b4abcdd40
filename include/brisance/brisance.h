/* Brisance: explosion effects with the same bits on every CPU and every Vulkan driver.
 *
 * Errors. A function that can fail returns false or NULL, and fills `error` unless that is NULL.
 * The library never prints or exits. A function that takes no `error` must be given a world.
 *
 * Threads. A world belongs to one thread at a time. Different worlds may run on different threads.
 *
 * The caller's floating-point mode and locale are left as they were, and change no result.
 *
 * Units are each system's own, as in its scenes: SI with y up, or cells for blocks and craters. */
#ifndef BRISANCE_BRISANCE_H
#define BRISANCE_BRISANCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define BRS_API __attribute__((visibility("default")))
#else
#define BRS_API
#endif

/* As in "1.0.0". */
BRS_API const char *brs_version(void);

/* Errors. */

/* After the first two, and BRS_ERROR_MEMORY from anything but a step or a command, a world is as it
 * was. After a fault, load a checkpoint, reset it or destroy it. After any other, destroy it. */
typedef enum brs_status {
    BRS_ERROR_INPUT = 1,       /* an argument, a scene or a saved file is refused */
    BRS_ERROR_FILE = 2,        /* a file could not be read or written */
    BRS_ERROR_MEMORY = 3,      /* of the host or of the device */
    BRS_ERROR_NO_DEVICE = 4,   /* no Vulkan loader, driver or device */
    BRS_ERROR_UNSUPPORTED = 5, /* the scene is over a limit of the device */
    BRS_ERROR_DEVICE = 6,      /* a Vulkan call failed, or the device was lost */
    BRS_ERROR_FAULT = 7,       /* the simulation left the range of its numbers */
    BRS_ERROR_INTERNAL = 8     /* a mistake in Brisance */
} brs_status;

typedef struct brs_error {
    brs_status status;
    char message[1020]; /* one line: place, cause, and what would be accepted */
} brs_error;

/* Making a world. */

typedef struct brs_world brs_world;

typedef enum brs_backend { BRS_BACKEND_REF = 0, BRS_BACKEND_VULKAN = 1 } brs_backend;

/* Start from brs_default_options(). `size` tells the library whether more follows, as it does in a
 * brs_host_options. Nothing is kept after the call that takes it. */
typedef struct brs_options {
    size_t size;
    brs_backend backend;
    int threads;            /* of BRS_BACKEND_REF; 0 for one a core */
    const char *device;     /* an index, or part of a name; NULL prefers hardware */
    const char *const *set; /* "key.path=value" changes to the scene, ended by NULL */
    /* A device of brisance/vulkan.h, in place of `backend` and `device`; or NULL. */
    struct brs_vulkan *vulkan;
} brs_options;

BRS_API brs_options brs_default_options(void);

/* `scene` is a YAML or JSON file, or else the name of a stock scene. `options` may be NULL. */
BRS_API brs_world *brs_create(const char *scene, const brs_options *options, brs_error *error);

/* Files that the text names are looked for from the working directory. */
BRS_API brs_world *brs_create_from_text(const char *yaml, const brs_options *options,
                                        brs_error *error);

/* Takes NULL too. */
BRS_API void brs_destroy(brs_world *world);

/* Time. How a run is cut into calls changes no result. */

BRS_API bool brs_step(brs_world *world, uint32_t substeps, brs_error *error);

/* Steps to the substep nearest that time, unless the world is there or past it. */
BRS_API bool brs_step_to(brs_world *world, double seconds, brs_error *error);

BRS_API uint32_t brs_substeps(const brs_world *world); /* done so far */
BRS_API double brs_time(const brs_world *world);
BRS_API double brs_substep_seconds(const brs_world *world);

/* Whether the scene has run its length. A world may be stepped past that. */
BRS_API bool brs_finished(const brs_world *world);

/* Commands. Each acts at once, before the next substep, and one that is refused changes nothing.
 * `system` is a key of the scene, such as "lab"; it may be NULL where there is only one. `keys` is
 * YAML or JSON, as a scene would have it. Each system's page in the manual says what it takes. */

/* `keys` may be NULL. A 2D system ignores the third coordinate. */
BRS_API bool brs_blast(brs_world *world, const char *system, const float position[3], float radius,
                       float strength, const char *keys, brs_error *error);
BRS_API bool brs_heat(brs_world *world, const char *system, const float position[3], float radius,
                      float kelvin, brs_error *error);
BRS_API bool brs_tune(brs_world *world, const char *system, const char *keys, brs_error *error);

/* Objects are charges, balls of fuel and bodies. A scene's own are numbered from 0 in its order.
 * The number of one that was removed is refused from then on. `object` may be NULL. */
BRS_API bool brs_spawn(brs_world *world, const char *system, const char *keys, uint32_t *object,
                       brs_error *error);
BRS_API bool brs_edit(brs_world *world, const char *system, uint32_t object, const char *keys,
                      brs_error *error);
BRS_API bool brs_remove(brs_world *world, const char *system, uint32_t object, brs_error *error);

/* Sets a box of cells or voxels. `cells` runs by x, then y, then z, and each is an index into
 * `names`: block states for a crater, the legend's characters for blocks. `names` ends with NULL.
 */
BRS_API bool brs_fill(brs_world *world, const char *system, const int32_t corner[3],
                      const int32_t size[3], const char *const *names, const uint16_t *cells,
                      brs_error *error);

/* Reading. */

/* Its strings last as long as the world. */
typedef struct brs_event {
    double time;
    const char *system;
    const char *kind; /* "blast", "vent", ... */
    const char *name; /* of its object, or NULL */
    int32_t object;   /* or -1 */
    float position[3];
    float value; /* of a blast, its strength */
} brs_event;

/* Events are numbered from the start, by time. False if there is none of that index yet, or if it
 * has been drained. */
BRS_API bool brs_get_event(const brs_world *world, size_t index, brs_event *event);

/* Hands out the oldest events that it has not yet, and returns how many: at most `capacity`. The
 * world then forgets them, so that its memory stays level; reports and snapshots lose them too. */
BRS_API size_t brs_drain_events(brs_world *world, brs_event *events, size_t capacity);

/* What recent blasts do to a game's lights and camera, wherever that is. */
typedef struct brs_effects {
    int32_t lights; /* blasts whose light still shines */
    float flash;    /* 0 to 1 */
    float trauma;   /* 0 to 1; shake the camera by its square */
} brs_effects;

BRS_API brs_effects brs_get_effects(const brs_world *world);

/* A chunk is 16 voxels a side, and starts at 16 times `chunk`. A place is x + 16 y + 256 z. The
 * callback may not use the world. */
typedef void brs_damage_callback(void *context, const int32_t chunk[3], const uint16_t *places,
                                 size_t count);

/* Tells of the blocks that the crater has lost since the last call, or since the world was made or
 * restored: each once, chunk by chunk, nearest to its blast first. Call it before a fill. */
BRS_API bool brs_read_damage(brs_world *world, brs_damage_callback *callback, void *context,
                             brs_error *error);

typedef enum brs_lane_type {
    BRS_LANE_FLOAT = 0,
    BRS_LANE_INT = 1,
    BRS_LANE_UINT = 2,
    BRS_LANE_WORDS = 3 /* records of mixed 32-bit fields */
} brs_lane_type;

/* Component c of element i is values[c * stride + i], 32 bits each. */
typedef struct brs_lane {
    const void *values; /* valid until the next step or command */
    brs_lane_type type;
    uint32_t count, components, stride;
} brs_lane;

/* The lanes that can be read, such as "lab.position", and then NULL. */
BRS_API const char *brs_lane_name(const brs_world *world, size_t index);
BRS_API bool brs_get_lane(brs_world *world, const char *name, brs_lane *lane, brs_error *error);

/* Of the whole state: what `brisance run` prints, and the same on every back end. */
BRS_API bool brs_hash(brs_world *world, uint64_t *hash, brs_error *error);

/* What `brisance run --json` prints: time, hash, events and summaries. Release it with brs_free. */
BRS_API char *brs_report(brs_world *world, brs_error *error);

/* Saving. A snapshot holds the scene and its files too, and either back end opens it. Its checksum
 * finds damage, not forgery: open only those that you trust. */

/* The file is whole or untouched, whatever happens. */
BRS_API bool brs_save(brs_world *world, const char *path, brs_error *error);
BRS_API brs_world *brs_restore(const char *path, const brs_options *options, brs_error *error);

/* Release the result with brs_free. */
BRS_API void *brs_save_bytes(brs_world *world, size_t *size, brs_error *error);
BRS_API brs_world *brs_restore_bytes(const void *bytes, size_t size, const brs_options *options,
                                     brs_error *error);

/* From its start, a recording notes every command and each substep's hash, for `brisance replay`.
 * Saving it does not end it; starting again discards it. */
BRS_API bool brs_start_recording(brs_world *world, brs_error *error);
BRS_API bool brs_save_recording(brs_world *world, const char *path, brs_error *error);

BRS_API void brs_free(void *memory);

/* The radial impulse by itself, for a game that has its own physics engine. It needs no world and
 * keeps no state, so any thread may call it. Units are SI. */

enum { BRS_SHAPE_SPHERE, BRS_SHAPE_CAPSULE, BRS_SHAPE_BOX, BRS_SHAPE_HULL };

/* Members that a kind has no use for are not read. */
typedef struct brs_shape {
    uint32_t kind;
    uint32_t category; /* bits; the blast takes the shape if its mask has one of them */
    float position[3]; /* of the body's origin */
    float rotation[4]; /* a unit quaternion x, y, z, w, from the body to the world */
    /* The rest is in the body's frame. */
    float center[3];      /* of a sphere, a capsule or a box */
    float extent[3];      /* a box's half extents; from a capsule's centre to the centre of a cap */
    float radius;         /* of a sphere or a capsule */
    uint32_t point_count; /* of a hull: 4 to 256, of which at most 64 are corners */
    const float *points;  /* x, y and z of each, in any order */
} brs_shape;

typedef struct brs_impulse_blast {
    float position[3];
    float radius;           /* full strength up to here, measured to a shape's nearest point */
    float falloff;          /* the further distance over which it fades to nothing */
    float impulse_per_area; /* N s/m^2; under 0 it pulls */
    uint32_t mask;
} brs_impulse_blast;

/* In the world's frame, and all 0 for a shape that the blast leaves out. */
typedef struct brs_impulse {
    float impulse[3];
    float point[3];   /* where it acts */
    uint32_t reached; /* 1 if the body should wake, which it may with no impulse */
} brs_impulse;

/* Fills a result for each shape, with the arithmetic of a world's blast. On failure it has written
 * none. Neighbours in the array that point to the same `points` share the work on that hull. */
BRS_API bool brs_radial_impulses(const brs_impulse_blast *blast, const brs_shape *shapes,
                                 size_t count, brs_impulse *results, brs_error *error);

#ifdef __cplusplus
}
#endif

#include "definitions.h"
#include "host.h"
#include "rollback.h"
#include "views.h"

#endif
