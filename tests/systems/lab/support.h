/* What the lab's tests share. Objects are numbered in the order in which a test lists them. */
#ifndef TESTS_LAB_SUPPORT_H
#define TESTS_LAB_SUPPORT_H

#include "systems/lab/lab.h"
#include "tests/support/commands.h"

#include <math.h>

#define SEED_COUNT 6
#define FIRST_SEED 101
#define FOR_EACH_SEED(seed) for (int seed = FIRST_SEED; (seed) < FIRST_SEED + SEED_COUNT; (seed)++)

#define CELL (1.0 / 30) /* m: the default */
#define SUBSTEP (1.0 / 600)
#define AMBIENT 293.0
#define LIT "temperature: 500"

enum { FIRECRACKER, REACTIVE, KEG, CHARGE_KINDS };
extern const char *const charges[CHARGE_KINDS];

/* A lab whose keys are given as the inside of a flow map. */
#define lab_world(seed, ...) lab_world_from(seed, formatted(__VA_ARGS__))
world *lab_world_from(int seed, const char *keys);
/* The same in a scene of version 2, which has the wave. */
#define wave_world(seed, ...) wave_world_from(seed, formatted(__VA_ARGS__))
world *wave_world_from(int seed, const char *keys);
world *stock_world(const char *name, int seed);

/* An object's text: a disc of radius 0.12 m on the floor, and a layer on the floor. */
const char *station(const char *material, double x, const char *more_keys);
const char *layer(const char *material, double from, double to, double height,
                  const char *more_keys);

const lab_object_def *body_of(const world *lab, int object);
lab_outcome outcome_of(const world *lab, int object);
const event *blast_event(const world *lab, int index);
world *after(world *lab, double seconds); /* runs it for that long */
int events_of_kind(const world *lab, uint32_t kind);

/* Runs until the object has begun to vent, or the world's clock reads `seconds`. Returns the time
 * of that vent, or NAN. */
double run_until_vent(world *lab, int object, double seconds);

double particle_value(const world *lab, const char *lane_name, int plane, int particle);
bool has_status(const world *lab, int particle, uint32_t bit);

typedef struct {
    double least, mean, most;
} spread;
spread spread_of(const world *lab, int object, const char *lane_name, int plane);

/* A scalar of the air in the cell around (x, y) metres. */
double air_at(const world *lab, const char *lane_name, double x, double y);

#define FOR_EACH_PARTICLE(particle, lab, object)     \
    for (int particle = body_of(lab, object)->first; \
         (particle) < body_of(lab, object)->first + body_of(lab, object)->count; (particle)++)

/* Both fail on a NAN. */
#define expect_between(value, low, high)                                                        \
    do {                                                                                        \
        const double measured = (value);                                                        \
        cr_expect(measured >= (low) && measured <= (high), "%s is %.9g, not from %.9g to %.9g", \
                  #value, measured, (double)(low), (double)(high));                             \
    } while (0)
#define expect_near(value, wanted, margin) \
    expect_between(value, (wanted) - (margin), (wanted) + (margin))

#endif
