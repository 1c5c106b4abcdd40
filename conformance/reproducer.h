/* Reproducers: a few dispatches with their shaders, inputs and expected outputs, needing no scene.
 * docs/formats.md has the format. */
#ifndef CONFORMANCE_REPRODUCER_H
#define CONFORMANCE_REPRODUCER_H

#include "conformance/divergence.h"
#include "conformance/generated.h"
#include "engine/world.h"

#define REPRODUCER_FORMAT "brisance reproducer"
enum { REPRODUCER_VERSION = 2 };

extern const char *const binding_names[GPU_BINDING_COUNT];
extern const char *const access_names[ACCESS_ATOMIC + 1], *const lane_type_names[LANE_STRUCT + 1];

typedef struct {
    const scene *scene; /* NULL for the compilation of `compiled` alone, with no lanes or tasks */
    const stage *compiled;
    math_mode math;
    bool rounds_to_even;        /* as the device does */
    const plan *before, *after; /* `ref`'s lanes */
    const task *tasks;
    size_t task_count;
    const divergence *found; /* NULL if the driver did not get as far as a result */
    const json_t *about;     /* the case so far: its name, device and driver */
    form_choice form;
    const embedded_file *shaders; /* searched before the built-in SPIR-V, or NULL */
    lane_set unchecked;           /* written, but with values that a tuned form may choose */
    bool one_group;               /* the one task is a list of one work group */
} reproducer_source;

/* Writes <stem>.repro.json, the blamed stage's SPIR-V and GLSL as <stem>.spv and <stem>.comp and,
 * where bits must be equal, <stem>.amber. Notes their paths in `result`, as "reproducer", "spirv",
 * "glsl" and "amber". */
bool reproducer_write(const reproducer_source *source, const char *stem, json_t *result,
                      failure *why);

/* The same dispatches as an AmberScript. */
char *amber_script(const reproducer_source *source, failure *why);

/* A reproducer, read and checked. */
typedef struct reproducer reproducer;
reproducer *reproducer_read(const char *path, failure *why);
void reproducer_destroy(reproducer *loaded);

/* Runs it as one submit. Returns {name, status, detail, divergence}, as a case has them. */
json_t *reproducer_replay(reproducer *loaded, gpu_device *device, failure *why);

#endif
