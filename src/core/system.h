/* What a system gives the engine. Conformance and the benchmarks know systems only through this. */
#ifndef CORE_SYSTEM_H
#define CORE_SYSTEM_H

#include "core/attachments.h"
#include "core/backend.h"
#include "core/command.h"
#include "core/event.h"
#include "core/form.h"
#include "core/ground.h"
#include "core/keys.h"
#include "core/queue.h"
#include "core/text.h"

#include <jansson.h>

#define CLOCK_UNITS_PER_SECOND 1e9

/* What a system reads its keys from. */
typedef struct {
    const node *section;
    uint32_t seed;
    attachments *files; /* every file that it names comes through here */
    int version;        /* the scene's, which changes defaults and nothing else */
} system_source;

/* What a system says of a scene that it has read. */
typedef struct {
    int64_t substep;        /* clock units */
    uint32_t substeps;      /* of a run whose scene has no duration; 0 for the default one */
    uint32_t longest_batch; /* no emitter has two events within this many substeps */
    uint64_t elements;      /* the scene's size, in the system's `element_name` */
    int dimensions;         /* of an event's position */
    bool large;             /* too slow on a software driver for a whole run */
    bool ends_itself;       /* by the "done" lane, so that `substeps` is only the most */
    bool tells_rounding;    /* a probe that can find PROBE_OTHER_ROUNDING */
    const char *warning;    /* what was assumed for the user, or NULL; the setup owns it */
} system_facts;

typedef struct {
    const char *name;       /* "vent" */
    const char *verb;       /* "vents" */
    const char *value_name; /* what the event's value is, or NULL */
    const char *table;      /* where a free run lists such events */
    const char *value_unit;
} event_kind;

/* How far a free run's event may be from the reference's. */
typedef struct {
    double seconds, metres, value;
} event_bound;

/* A figure of a finished run that an inexact device must still get nearly right. */
typedef struct {
    const char *table;
    const char *object, *quantity, *unit;
    double value; /* NAN where there was nothing to measure */
    double bound;
} measurement;

typedef void measurement_sink(void *context, const measurement *taken);

/* A value may be `absolute` + `relative` times its size away after one inexact substep. */
typedef struct {
    const char *lane; /* NULL ends a table; a lane not listed must be equal */
    double absolute, relative;
} lane_tolerance;

/* One substep, as `ref` and a device both took it from `before`. */
typedef struct {
    const plan *before, *expected, *actual;
    uint32_t substep;
} step_outcome;

/* What a probe makes of a device's substep, from best to worst. */
typedef enum {
    PROBE_GOOD,
    PROBE_OTHER_ROUNDING, /* single operations round in another way that Vulkan allows */
    PROBE_NEAR, /* other bits, within tolerance: a fault unless the rounding explains it */
    PROBE_WRONG,
} probe_verdict;

typedef struct {
    probe_verdict verdict;
    char detail[256];
} probe_finding;

typedef struct {
    float push[3];     /* m/s: what a small loose body there would gain or be carried along by */
    float temperature; /* K */
} point_sample;

/* A family of scenes of any size, for the benchmarks' sweeps. */
typedef struct {
    const char *name; /* NULL ends a table */
    void (*write)(text *scene, uint64_t elements);
} scene_family;

/* `setup` is what `read` returned. Only `read`, `release` and `build` are required. */
typedef struct {
    const char *name; /* also its key in a scene */
    int revision;     /* raised whenever an unchanged scene's result is meant to change */
    const char *element_name;
    const key *keys; /* of its section, for the manual */

    /* Checks a scene whole. The result borrows from the section. */
    void *(*read)(const system_source *source, system_facts *facts, failure *why);
    void (*release)(void *setup);
    /* Declares lanes and dispatches, writes the first state, and queues what the scene scripts. */
    bool (*build)(const void *setup, plan *target, queue *script, failure *why);
    /* Carries a command out: it queues one-shots from that substep on, and then edits lanes. It
     * reads no lane that a stage writes. On failure the engine takes the one-shots back. A blast
     * that misses the world is no failure. A spawn sets `given->object`. */
    bool (*apply)(const void *setup, queue *target, uint32_t substep, command *given, failure *why);
    /* What a point feels, going by the host's copy of the lanes that `sampled_lanes` names. */
    point_sample (*sample)(const void *setup, const plan *state, const float position[3]);
    const char *const *sampled_lanes; /* ended by NULL */
    const form_tuning *tunings;
    /* A system that can be a scene's ground has the first, and one that can stand on it the second.
     * They are called between `read` and `build`, and refuse at that place in the scene. */
    bool (*share_ground)(void *setup, ground_def *ground, place at, failure *why);
    bool (*take_ground)(void *setup, const ground_def *ground, place at, failure *why);

    const event_kind *event_kinds;
    size_t event_kind_count;
    const char *(*object_name)(const void *setup, int object);
    json_t *(*summarize)(const void *setup, const plan *state);

    /* For devices whose bits differ. */
    const lane_tolerance *tolerances;
    const char *const *shown_tables; /* printed even when all is well; ended by NULL */
    /* Moves each threshold that a whole run's events hang on by `share`, from -1 to 1, of its
     * margin. It is called once, on the first state. */
    void (*move_thresholds)(const void *setup, const plan *state, double share);
    event_bound (*event_bound)(const void *setup, uint32_t kind);
    void (*measure)(const void *setup, const plan *state, measurement_sink *sink, void *context);

    /* Only in a system of probes, whose scenes test a device's arithmetic. Called for each substep
     * in turn with the same `finding`, which starts zeroed; it may only worsen the verdict. */
    void (*judge)(const void *setup, const step_outcome *step, math_mode math,
                  probe_finding *finding);

    void (*write_random_scene)(text *scene, uint32_t seed);
    const char *const *yardsticks; /* the stock scenes that `bench` times by default; NULL ends */
    const scene_family *families;
} system_kind;

#endif
