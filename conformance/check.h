/* One case: a check of one scene, on one device. */
#ifndef CONFORMANCE_CHECK_H
#define CONFORMANCE_CHECK_H

#include "conformance/activity.h"
#include "conformance/divergence.h"
#include "conformance/generated.h"
#include "conformance/golden.h"
#include "conformance/verdict.h"

typedef enum {
    CHECK_PROBE,
    CHECK_COMPILE,
    CHECK_GOLDEN,
    CHECK_LOCK_STEP,
    CHECK_FORM,
    CHECK_GENERATED,
    CHECK_FREE_RUN,
    CHECK_ONE_STEP,
    CHECK_NATIVE_RUN,
    CHECK_COUNT
} check_kind;

/* The last part of a case's name. A probe's case has only its scene's name, and that of a
 * compilation is COMPILE_PREFIX and its stage's. */
#define COMPILE_PREFIX "compile."
extern const char *const check_names[CHECK_COUNT];

/* The math of a scene's check. A probe and a compilation try each that is asked for. */
math_mode check_math(check_kind kind);

/* Bits: 1 << math_mode. */
enum { BOTH_MATHS = 1 << MATH_EXACT | 1 << MATH_NATIVE };

/* Whether the device rounds in another legal way. It is probed when first needed, and then kept. */
typedef enum { ROUNDING_UNKNOWN, ROUNDING_SAME, ROUNDING_OTHER } device_rounding;
#define OTHER_ROUNDING_WORDS "the device rounds in another way that Vulkan allows"

typedef struct {
    const scene *scene; /* or NULL, for the compilation of... */
    const stage *stage;
    world_options options;    /* of the device's worlds; `ref`'s take only `.ref` from them */
    form_choice form;         /* that made `options.shaders` */
    gpu_device *plain_device; /* `options.device`, or its twin that binds lanes plainly */
    unsigned maths;           /* that a probe or a compilation tries */
    const catalog *goldens;
    const char *reproducer_stem; /* a path without its ending, or NULL to write none */
    device_rounding *rounding;
    heartbeat sign;
    activity_sink on_activity;

    /* What the check finds. Start with a zeroed `words` and an empty object. */
    case_status status;
    text words;
    json_t *result; /* gains "divergence", "reproducer", "rows", "errors", "timeline", ... */
} check;

/* False if the check could not be finished; `why` then says what stopped it. */
bool check_run(check *current, check_kind kind, failure *why);

/* Runs the tasks of a submit that did not end, from `ref`'s state: each alone, and then ever more
 * of them together. It tells of each run first, so the last that it tells of is the one to blame.
 */
bool check_retrace(check *current, activity submit, failure *why);

/* The rest is for the checks themselves. */

bool check_probe(check *current, failure *why);
bool check_lock_step(check *current, failure *why);
bool check_form(check *current, failure *why);
bool check_generated(check *current, failure *why);

/* Tells the parent first, in case the compiler crashes. */
bool check_compile_stage(const check *current, const stage *declared, math_mode math, failure *why);

bool check_free_run(check *current, failure *why);
bool check_one_step(check *current, failure *why);
bool check_rounding(const check *current, failure *why); /* settles `*rounding` */

/* Begins another clause of the case's detail. */
text *check_clause(check *current);

/* The scene three times: on `ref`, on the device, and a spare on `ref` to keep an earlier state. */
typedef struct {
    world *expected, *actual, *before;
} world_set;

/* Their transient lanes start as garbage. Close the result whether or not this succeeds. */
bool worlds_open(const check *current, world_set *worlds, failure *why);
void worlds_close(world_set *worlds);

/* Whether `ref` has come to the end of what the checks cover. */
bool worlds_is_finished(const world_set *worlds);

/* Runs both for one batch and fetches the state. A fault on the device alone is no failure here:
 * it shows as a difference in the faults lane. */
bool worlds_advance(const check *current, const world_set *worlds, uint32_t substeps, failure *why);

/* A world that is there already is left alone: to advance it by none would run what is due. */
bool reach_substep(world *target, uint32_t substep, heartbeat sign, failure *why);

/* Takes one substep on both from `ref`'s state, which `before` then holds. */
bool worlds_step_from_ref(const check *current, const world_set *worlds, step_outcome *step,
                          failure *why);

/* Narrows a difference seen after `substeps` substeps from `first` to one dispatch or a shortest
 * batch, and records it in the case with a reproducer. If `seen.allowed` is set, only that one
 * value is followed. */
bool check_locate(check *current, divergence seen, uint32_t first, uint32_t substeps, failure *why);

#endif
