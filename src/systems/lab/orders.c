/* What happens to a lab once, because its scene scripts it or a command asks for it. */
#include "core/numeric.h"
#include "systems/common/reading.h"
#include "systems/lab/lab.h"

#include <math.h>

#define HOTTEST ((double)LAB_HOTTEST)
#define FARTHEST 1e4           /* m */
#define SPEED_PER_KELVIN 0.01  /* m/s, of a blast that names no speed */
#define FASTEST_BY_STRENGTH 20 /* m/s */

#define PLACE_KEYS                                                                     \
    {KEY(lab_touch, time, KEY_NUMBER), 0, LAB_NEVER, .unit = "s"},                     \
        {KEY(lab_touch, position, KEY_NUMBER),                                         \
         -FARTHEST,                                                                    \
         FARTHEST,                                                                     \
         .length = 2,                                                                  \
         .required = true,                                                             \
         .unit = "m"},                                                                 \
    {                                                                                  \
        KEY(lab_touch, radius, KEY_NUMBER), 0, FARTHEST, .required = true, .unit = "m" \
    }
#define SPEED_KEY \
    { KEY(lab_touch, speed, KEY_NUMBER), 0, 100, {(double)NAN}, .unit = "m/s" }

const key lab_blast_table[] = {
    PLACE_KEYS,
    {KEY(lab_touch, strength, KEY_NUMBER), 1, HOTTEST, .required = true, .unit = "K"},
    SPEED_KEY,
    {0},
};

const key lab_heat_table[] = {
    PLACE_KEYS,
    {"temperature", KEY_NUMBER, offsetof(lab_touch, strength), 1, HOTTEST, .required = true,
     .unit = "K"},
    {0},
};

bool lab_read_touches(lab_scene *lab, failure *why) {
    const size_t blasts = list_length(lab->blasts), heats = list_length(lab->heat);
    lab->touches = allocate(blasts + heats, sizeof *lab->touches, why);
    for (size_t i = 0; lab->touches && i < blasts + heats; i++)
        if (!keys_read(i < blasts ? lab->blasts->children[i] : lab->heat->children[i - blasts],
                       i < blasts ? lab_blast_table : lab_heat_table, &lab->touches[i], why))
            return false;
    return lab->touches != NULL;
}

static bool misses(const lab_scene *lab, const lab_touch *touch) {
    const shape whole = {SHAPE_BOX, .to = {lab->cells[0] * lab->cell, lab->cells[1] * lab->cell}};
    return shape_distance(&whole, touch->position[0], touch->position[1]) > touch->radius;
}

static lab_reach reach_of(const lab_scene *lab, const lab_touch *touch, double temperature) {
    const double radius = touch->radius / lab->cell;
    const float squared = setup_stored(radius * radius);
    /* Rounded down, so that nothing in reach is less than no way in. */
    const float inverse = squared > 0 ? nextafterf(1 / squared, 0) : 0;
    return (lab_reach){.x = setup_stored(touch->position[0] / lab->cell),
                       .y = setup_stored(touch->position[1] / lab->cell),
                       .squared_radius = squared,
                       .inverse_squared_radius = inverse,
                       .temperature = setup_stored(temperature)};
}

static void order_strike(const lab_scene *lab, plan *target, lab_reach reach, uint32_t substep) {
    plan_order(target, lab_strike_stage(), (uint32_t)lab->capacity,
               &(lab_strike_params){PLANE_STRIDE(lab->capacity), reach}, substep);
}

/* It leaves the air alone, or the detector would report the same blast a second time. */
static void order_blast(const lab_scene *lab, plan *target, const lab_touch *blast, size_t index,
                        uint32_t substep) {
    const double ambient = fmin(
        fmax(lab->air.temperature + lab->air.ramp * lab->substep * substep, (double)LAB_COLDEST),
        HOTTEST);
    lab_reach reach = reach_of(lab, blast, ambient);
    reach.rise = setup_stored(fmin(blast->strength, HOTTEST - ambient));
    reach.speed = setup_stored(isnan(blast->speed)
                                   ? fmin(blast->strength * SPEED_PER_KELVIN, FASTEST_BY_STRENGTH)
                                   : blast->speed);
    order_strike(lab, target, reach, substep);
    const lab_announce_params announced = {
        lab_first_blast_slot(lab) + (int)index,
        {substep + 1, LAB_BLAST_EVENT, NO_OBJECT, setup_stored(blast->position[0]),
         setup_stored(blast->position[1]), 0, (float)blast->strength}};
    plan_order(target, lab_announce_stage(), 1, &announced, substep);
}

static void order_heat(const lab_scene *lab, plan *target, const lab_touch *heat,
                       uint32_t substep) {
    const lab_warm_params params = {lab_air_params_of(lab), reach_of(lab, heat, heat->strength)};
    order_strike(lab, target, params.reach, substep);
    plan_order(target, lab_warm_stage(), air_dispatched_cells(params.air.grid), &params, substep);
}

static void order_on_body(const lab_scene *lab, plan *target, const stage *ordered,
                          const lab_body *body, int slot, uint32_t substep) {
    const lab_object_params params = {PLANE_STRIDE(lab->capacity), slot, body->first,
                                      setup_stored(body->spin * lab->cell)};
    plan_order(target, ordered, (uint32_t)body->count, &params, substep);
}

static void stand_by(plan *target, const stage *declared, uint32_t count) {
    plan_add_standby(target, (dispatch_request){.stage = declared, .count = count});
}

void lab_add_orders(const lab_scene *lab, plan *target) {
    const uint32_t particles = (uint32_t)lab->capacity;
    plan_add_lane(target, "lab.book", LANE_STATE, LANE_STRUCT, WORDS_OF(lab_book), 1);
    stand_by(target, lab_strike_stage(), particles);
    stand_by(target, lab_warm_stage(), air_dispatched_cells(lab_air_params_of(lab).grid));
    stand_by(target, lab_announce_stage(), 1);
    stand_by(target, lab_withdraw_stage(), particles);
    if (lab_has_latecomers(lab))
        stand_by(target, lab_place_stage(), particles);

    for (int slot = 0; slot < (int)lab->body_count; slot++) {
        const lab_body *body = &lab->bodies[slot];
        if (!body->claim)
            order_on_body(lab, target, lab_place_stage(), body, slot,
                          substeps_in(body->start, lab->substep));
        if (body->stop < LAB_NEVER)
            order_on_body(lab, target, lab_withdraw_stage(), body, slot,
                          substeps_in(body->stop, lab->substep));
    }
    const size_t blasts = list_length(lab->blasts);
    for (size_t i = 0; i < blasts + list_length(lab->heat); i++) {
        const lab_touch *touch = &lab->touches[i];
        if (i >= blasts)
            order_heat(lab, target, touch, substeps_in(touch->time, lab->substep));
        else if (!misses(lab, touch))
            order_blast(lab, target, touch, i, substeps_in(touch->time, lab->substep));
    }
}

static bool read_touch(const command *given, lab_touch *touch, failure *why) {
    static const key own_keys[] = {SPEED_KEY, {0}};
    const bool blast = given->kind == COMMAND_BLAST;
    *touch = (lab_touch){.position = {(double)given->position[0], (double)given->position[1]},
                         .radius = (double)given->radius,
                         .strength = (double)given->strength};
    if (touch->radius > FARTHEST)
        return FAIL(why, FAILURE_INPUT, "%s: the radius is %g m; expected %g m or less",
                    command_names[given->kind], touch->radius, FARTHEST);
    if (touch->strength <= 0 || (!blast && touch->strength > HOTTEST))
        return FAIL(why, FAILURE_INPUT, "%s: the strength is %g K; expected over 0%s",
                    command_names[given->kind], touch->strength, blast ? "" : ", and 4000 at most");
    return !blast || keys_read(given->keys, own_keys, touch, why);
}

static bool obey_blast(const lab_scene *lab, plan *target, uint32_t substep, const command *given,
                       failure *why) {
    lab_touch blast;
    if (!read_touch(given, &blast, why))
        return false;
    if (misses(lab, &blast))
        return true;
    const lab_book book = *(const lab_book *)plan_values(target, "lab.book", 0);
    const uint32_t earlier = book.substep == substep ? book.blasts : 0;
    if (earlier >= LAB_COMMANDED_BLASTS)
        return FAIL(why, FAILURE_INPUT, "blast: the lab takes %d in one substep; advance it first",
                    LAB_COMMANDED_BLASTS);
    order_blast(lab, target, &blast, list_length(lab->blasts) + earlier, substep);
    if (!plan_check(target, why))
        return false;
    *(lab_book *)plan_edit(target, "lab.book", 0) = (lab_book){substep, earlier + 1, book.spawned};
    return true;
}

static bool obey_heat(const lab_scene *lab, plan *target, uint32_t substep, const command *given,
                      failure *why) {
    lab_touch heat;
    if (!read_touch(given, &heat, why))
        return false;
    if (!misses(lab, &heat))
        order_heat(lab, target, &heat, substep);
    return true;
}

static bool obey_tune(const lab_scene *lab, plan *target, const command *given, failure *why) {
    static const key tunable[] = {{"detector", KEY_NODE, 0, .required = true}, {0}};
    const node *keys = NULL;
    lab_detector_keys wanted;
    if (!keys_read(given->keys, tunable, (void *)&keys, why) ||
        !lab_read_detector(keys, &wanted, why))
        return false;
    const node *cooldown = node_find(keys, "cooldown");
    const double shortest = fmin(lab->detector.cooldown, LAB_TUNABLE_COOLDOWN);
    if (cooldown && wanted.cooldown < shortest)
        return REFUSE(cooldown->at, why,
                      "the cooldown cannot be tuned under %g s, unless the scene starts it lower",
                      shortest);
    const lab_tuning named = lab_tuning_of(lab, &wanted);
    lab_tuning *now = plan_edit(target, "lab.tuning", 0);
    *now = (lab_tuning){
        .enabled = (node_find(keys, "enabled") ? &named : now)->enabled,
        .catch_up = (node_find(keys, "baseline") ? &named : now)->catch_up,
        .excursion = (node_find(keys, "excursion") ? &named : now)->excursion,
        .least_temperature = (node_find(keys, "floor") ? &named : now)->least_temperature,
        .cooldown = (cooldown ? &named : now)->cooldown,
    };
    return true;
}

static bool obey_spawn(const lab_scene *lab, plan *target, uint32_t substep, command *given,
                       failure *why) {
    const lab_object *blueprints = plan_values(target, "lab.blueprints", 0);
    const lab_book *book = plan_values(target, "lab.book", 0);
    int slot = (int)lab->body_count;
    while (slot < (int)lab_slot_count(lab) && blueprints[slot].count)
        slot++;
    lab_body body;
    if (!lab_read_spawned(lab, given->keys, &body, why))
        return false;
    if (slot == (int)lab_slot_count(lab))
        return FAIL(why, FAILURE_INPUT,
                    "spawn: no room for another object; remove one, or raise lab.spare from %d",
                    lab->spare);
    if (body.count > lab->spare_particles)
        return FAIL(why, FAILURE_INPUT,
                    "spawn: the object has %d particles; make it smaller, or raise "
                    "lab.spare_particles from %d",
                    body.count, lab->spare_particles);
    if (book->spawned >= INT32_MAX - LAB_MAX_OBJECTS)
        return FAIL(why, FAILURE_INPUT, "spawn: this world has used up its object numbers");
    body.first = blueprints[slot].first;
    order_on_body(lab, target, lab_place_stage(), &body, slot, substep);
    if (!plan_check(target, why))
        return false;
    given->object =
        (uint32_t)lab->body_count + ((lab_book *)plan_edit(target, "lab.book", 0))->spawned++;
    lab_stage_body(lab, target, &body, slot, (int)given->object);
    return true;
}

static bool obey_remove(const lab_scene *lab, plan *target, uint32_t substep, const command *given,
                        failure *why) {
    const lab_object *blueprints = plan_values(target, "lab.blueprints", 0);
    for (uint32_t slot = 0; slot < lab_slot_count(lab); slot++) {
        const lab_body body = {.first = blueprints[slot].first, .count = blueprints[slot].count};
        if (!body.count || (uint32_t)blueprints[slot].number != given->object ||
            (slot < lab->body_count &&
             substeps_in(lab->bodies[slot].stop, lab->substep) <= substep))
            continue;
        order_on_body(lab, target, lab_withdraw_stage(), &body, (int)slot, substep);
        if (!plan_check(target, why))
            return false;
        ((lab_object *)plan_edit(target, "lab.blueprints", 0))[slot].count = 0;
        return true;
    }
    return FAIL(why, FAILURE_INPUT, "remove: the lab has no object %u, or has it no longer",
                given->object);
}

bool lab_obey(const void *setup, plan *target, uint32_t substep, command *given, failure *why) {
    switch (given->kind) {
    case COMMAND_BLAST:
        return obey_blast(setup, target, substep, given, why);
    case COMMAND_HEAT:
        return obey_heat(setup, target, substep, given, why);
    case COMMAND_TUNE:
        return obey_tune(setup, target, given, why);
    case COMMAND_SPAWN:
        return obey_spawn(setup, target, substep, given, why);
    case COMMAND_REMOVE:
        return obey_remove(setup, target, substep, given, why);
    default:
        return command_refuse(lab_system.name, given, why);
    }
}
