/* The command line's options: one table serves parsing and --help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "engine/world.h"

#include <stdio.h>

/* Bits, so that an option can list the commands that take it. */
typedef enum {
    FOR_DEVICES = 1 << 0,
    FOR_SCENES = 1 << 1,
    FOR_RUN = 1 << 2,
    FOR_CONFORM = 1 << 3,
    FOR_REPLAY = 1 << 4,
    FOR_GOLDEN = 1 << 5,
    FOR_BENCH = 1 << 6,
    FOR_VIEW = 1 << 7,
} command_bit;

#define DEQP_PREFIX "--deqp-"

enum { BACKEND_REF, BACKEND_VULKAN };
enum { NOT_GIVEN = -1 };

/* Numbers and choices are NOT_GIVEN, and texts NULL, unless the user gave them. */
typedef struct {
    const char **words; /* what is not an option; the lists end with NULL */
    const char **set, **exclude;
    size_t word_count;
    const char *out, *dir, *device, *icd, *baseline, *waivers, *shard, *uses, *lane, *save, *resume,
        *record, *form, *caselist, *deqp_caselist, *deqp_case, *deqp_log;
    long long backend, math, simd, threads, batch, steps, fps, quality, timeout, repeat, random,
        seed;
    bool json, npy, list, full, strict, validate, fail_fast, hardware, diff, help;
} options;

/* Release the result whether or not this succeeds. */
bool options_parse(command_bit wanted, int count, char **arguments, options *result, failure *why);
void options_release(options *parsed);
void options_print(command_bit wanted, FILE *out);

static inline long long given_or(long long value, long long fallback) {
    return value == NOT_GIVEN ? fallback : value;
}

/* All but the device. */
world_options options_for_world(const options *parsed);

#endif
