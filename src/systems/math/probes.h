/* The math system: scenes that probe a device's arithmetic. docs/arithmetic.md describes them. */
#ifndef SYSTEMS_MATH_PROBES_H
#define SYSTEMS_MATH_PROBES_H

#include "core/system.h"
#include "systems/math/compiler_layout.h"

#include <string.h>

enum {
    MATH_ELEMENTS = 8192, /* a substep: few, so that a reproducer is small */
    MATH_MAX_FUNCTIONS = 6,
    MATH_MAX_LANDMARKS = 4,
};

/* The values that an operand takes. Its edges are both ends, the powers of two between them and
 * the landmarks, each with the floats on either side. */
typedef struct {
    float low, high; /* in size; a `high` of 0 ends a list */
    bool is_signed, has_zero;
    bool any_bits; /* not a float: any 32 bits */
    float landmarks[MATH_MAX_LANDMARKS];
} math_domain;

typedef struct {
    const char *lane; /* that holds its results; NULL ends a list */
    int code;         /* MATH_LESSER and so on */
} math_function;

typedef struct {
    const char *name;
    math_domain operands[MATH_MAX_OPERANDS];
    math_function functions[MATH_MAX_FUNCTIONS];
    /* For a probe of something other than functions. */
    void (*add_stages)(plan *target, const math_apply_params *arguments);
    const stage *(*words_stage)(void); /* for one of compiler_layout.h */
    bool tells_rounding;
} math_probe;

typedef struct {
    const math_probe *probe;
    uint32_t seed;
} math_scene;

extern const system_kind math_system;

enum { MATH_PROBE_COUNT = 28 };
extern const math_probe math_probes[MATH_PROBE_COUNT];

static inline uint32_t math_bits(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline float math_float(uint32_t bits) {
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline bool math_gives_integer(int code) {
    return code >= MATH_BEYOND && code < MATH_ADD;
}

bool math_build(const void *setup, plan *target, queue *script, failure *why);
void math_add_atomics(plan *target, const math_apply_params *arguments);
void math_add_sums(plan *target, const math_apply_params *arguments);
void math_add_stores(plan *target, const math_apply_params *arguments);
void math_add_shared_memory(plan *target, const math_apply_params *arguments);

/* What Vulkan makes of a result that is not the reference's. `x` holds the operands. */
probe_verdict math_judge_value(int code, const double *x, double actual, math_mode math);
void math_judge(const void *setup, const step_outcome *step, math_mode math,
                probe_finding *finding);

#endif
