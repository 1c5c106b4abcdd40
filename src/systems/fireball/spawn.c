/* The berths, and the one-shots that put a ball of fuel into one or take it out. */
#include "core/numeric.h"
#include "systems/common/reading.h"
#include "systems/common/slots.h"
#include "systems/fireball/fireball.h"

#include <math.h>

#define ALL_FUEL 0x1p30         /* units of mass */
#define HEAVIEST 0x1p20         /* units in one particle: well inside what to_fixed takes */
#define SEED_STRIDE 0x9e3779b9u /* from one ball's seed to the next */

double fireball_mass_unit(const fireball_scene *fire) {
    const double spare = fire->spare ? fireball_mass_of(fire, fire->spare_radius) : 0;
    double total = fire->spare * spare, heaviest = spare / fire->spare_particles;
    for (size_t i = 0; i < fire->ball_count; i++) {
        total += fire->balls[i].mass;
        heaviest = fmax(heaviest, fire->balls[i].mass / fire->balls[i].particles);
    }
    return total > 0 ? fmax(total / ALL_FUEL, heaviest / HEAVIEST) : 1;
}

uint32_t fireball_slot_count(const fireball_scene *fire) {
    return (uint32_t)fire->ball_count + (uint32_t)fire->spare;
}

static int capacity(const fireball_scene *fire, uint32_t berth) {
    return berth < fire->ball_count ? fire->balls[berth].particles : fire->spare_particles;
}

static fireball_slot *berths_of(const plan *source) {
    return plan_values(source, "fireball.berths", 0);
}

static fireball_slot *edit_berth(queue *target, uint32_t berth) {
    return QUEUE_EDIT(target, fireball_slot, "fireball.berths", berth);
}

void fireball_add_particles(const fireball_scene *fire, plan *target) {
    /* A lane cannot be empty, so a scene without fuel has one element that nothing reads. */
    const uint32_t count = fire->particles ? (uint32_t)fire->particles : 1,
                   berths = fire->particles ? fireball_slot_count(fire) : 1,
                   axes = (uint32_t)fire->axes;
    plan_add_lane(target, "fireball.position", LANE_STATE, LANE_FLOAT, count, axes);
    plan_add_lane(target, "fireball.velocity", LANE_STATE, LANE_FLOAT, count, axes);
    plan_add_lane(target, "fireball.temperature", LANE_STATE, LANE_FLOAT, count, 1);
    plan_add_lane(target, "fireball.fuel", LANE_STATE, LANE_FLOAT, count, 1);
    plan_add_lane(target, "fireball.traits", LANE_STATE, LANE_FLOAT, count, 2);
    plan_add_lane(target, "fireball.fuse", LANE_STATE, LANE_UINT, count, 1);
    plan_add_lane(target, "fireball.caught", LANE_STATE, LANE_UINT, berths, 1);
    plan_add_lane(target, "events", LANE_STATE, LANE_STRUCT, berths * WORDS_OF(event_slot), 1);
    plan_add_lane(target, "fireball.berths", LANE_STATE, LANE_STRUCT,
                  berths * WORDS_OF(fireball_slot), 1);
    const lane *owners = plan_add_lane(target, "fireball.berth", LANE_CONSTANT, LANE_INT, count, 1);
    int particle = 0;
    for (uint32_t berth = 0; owners && berth < fireball_slot_count(fire); berth++) {
        berths_of(target)[berth] = (fireball_slot){particle, .number = (int)berth};
        for (int i = 0; i < capacity(fire, berth); i++)
            ((int *)owners->data)[particle++] = (int)berth;
    }
}

/* In cells. Rounding to float must not carry it into the next cell, which may be solid. */
static float centre_along(const fireball_scene *fire, const fireball_ball *ball, int axis) {
    const double index = ball->at[axis] / fire->cell;
    return (float)(1 + fmin(index, floor(index) + 1 - (double)FIREBALL_SKIN));
}

/* A ball of no particles empties the berth. */
static void fill_berth(const fireball_scene *fire, queue *target, uint32_t berth,
                       const fireball_ball *ball, uint32_t substep) {
    const fireball_slot row = berths_of(target->plan)[berth];
    const fireball_spawn_params params = {
        .grid = fireball_grid(fire),
        .stride = PLANE_STRIDE(fire->particles),
        .berth = (int)berth,
        .first = row.first,
        .particles = ball->particles,
        .seed = fire->seed + SEED_STRIDE * (uint32_t)row.number,
        .x = centre_along(fire, ball, 0),
        .y = centre_along(fire, ball, 1),
        .z = centre_along(fire, ball, 2),
        .spread = setup_stored(ball->radius / fire->cell / FIREBALL_RIM),
        .mass = setup_stored(ball->mass / fmax(ball->particles, 1) / fireball_mass_unit(fire)),
        .core = (int)(ball->core * ball->core * FIREBALL_RIM * FIREBALL_RIM),
        .fuse = isnan(ball->ignite_at) ? FIREBALL_NEVER
                                       : substep + substeps_in(ball->ignite_at, fire->substep),
    };
    queue_add(target, fireball_spawn_stage(), (uint32_t)capacity(fire, berth), &params, substep);
    if (!target->trouble.code)
        edit_berth(target, berth)->kilograms = (float)ball->mass;
}

static const fireball_ball no_ball = {.ignite_at = (double)NAN};

void fireball_spawn_scene(const fireball_scene *fire, queue *target) {
    for (uint32_t berth = 0; berth < fireball_slot_count(fire); berth++)
        fill_berth(fire, target, berth, berth < fire->ball_count ? &fire->balls[berth] : &no_ball,
                   0);
}

/* The unit of mass was chosen for the spare balls that the scene described. */
static bool fit_spare_berth(const fireball_scene *fire, const node *keys, fireball_ball *ball,
                            failure *why) {
    if (ball->radius > fire->spare_radius)
        return REFUSE(node_near(keys, "radius")->at, why,
                      "the radius is %g m, over the scene's spare_radius of %g m", ball->radius,
                      fire->spare_radius);
    if (!ball->particles)
        ball->particles = fire->spare_particles;
    const double least =
        fmin(ceil(ball->mass / fireball_mass_unit(fire) / HEAVIEST), fire->spare_particles);
    if (ball->particles < least || ball->particles > fire->spare_particles)
        return REFUSE(
            node_near(keys, "particles")->at, why,
            "%d particles; this ball may have from %.0f to the scene's spare_particles, %d",
            ball->particles, least, fire->spare_particles);
    return true;
}

typedef struct {
    const fireball_scene *fire;
    const fireball_slot *rows;
} slot_source;

static slot_status status_of(const void *context, uint32_t slot) {
    const slot_source *from = context;
    const bool live = from->rows[slot].kilograms > 0;
    return (slot_status){(uint32_t)from->rows[slot].number, live,
                         !live && slot >= from->fire->ball_count};
}

static slot_table slots_of(const slot_source *from) {
    return (slot_table){"ball of fuel",    "fireball.spare",
                        from->fire->spare, fireball_slot_count(from->fire),
                        status_of,         from};
}

bool fireball_spawn(const fireball_scene *fire, queue *target, uint32_t substep, command *given,
                    failure *why) {
    const slot_source from = {fire, berths_of(target->plan)};
    const slot_table slots = slots_of(&from);
    uint32_t berth = 0;
    fireball_ball ball = {0};
    if (!slots_claim(&slots, &berth, why) || !fireball_read_ball(fire, given->keys, &ball, why) ||
        !fit_spare_berth(fire, given->keys, &ball, why))
        return false;
    fill_berth(fire, target, berth, &ball, substep);
    given->object = (uint32_t)berths_of(target->plan)[berth].number;
    return true;
}

/* A number is a berth's index, plus the count of berths for each ball that it has had before. */
bool fireball_remove(const fireball_scene *fire, queue *target, uint32_t substep,
                     const command *given, failure *why) {
    const slot_source from = {fire, berths_of(target->plan)};
    const slot_table slots = slots_of(&from);
    const uint32_t count = slots.count, number = given->object;
    uint32_t berth = 0;
    if (!slots_find(&slots, given, &berth, why))
        return false;
    fill_berth(fire, target, berth, &no_ball, substep);
    if (!target->trouble.code)
        edit_berth(target, berth)->number =
            (int)(number < INT32_MAX - count ? number + count : berth);
    return true;
}
