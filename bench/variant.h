/* Variants: the ways of running a scene that are timed against each other. */
#ifndef BENCH_VARIANT_H
#define BENCH_VARIANT_H

#include "engine/world.h"

enum { MAX_VARIANTS = 4 * GPU_MAX_DEVICES + 18 };

typedef enum {
    VARIANT_MAIN, /* a back end as it runs by default, or as the user asked */
    VARIANT_THREADS,
    VARIANT_SIMD,
    VARIANT_NATIVE_MATH,
    VARIANT_FORM,
} variant_role;

typedef struct {
    char name[64];                 /* ends in the back end: "ref", "threads:1/ref" */
    char title[80];                /* the name, marked if the device is a software one */
    char label[2 * GPU_NAME_SIZE]; /* what it runs on */
    variant_role role;
    world_options options; /* with no default left open */
    bool software;
    double copy_bandwidth; /* bytes read and written a second; of a main variant */
} variant;

/* The main variants come first, and `ref` is the first of them. */
typedef struct {
    variant items[MAX_VARIANTS];
    size_t count, main_count;
} lineup;

typedef struct {
    gpu_device *device;
    const json_t *description;
} bench_device;

/* Threads and SIMD are swept where `given` leaves them open, and the math if `both_maths`. */
void lineup_fill(lineup *target, world_options given, bool with_ref, bool both_maths,
                 const bench_device *devices, size_t device_count);

/* Adds the plain and the tuned form of each main variant. */
void lineup_add_forms(lineup *target);

#endif
