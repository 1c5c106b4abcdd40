/* Commands: blasts, heat, tuning, and the spawning and removing of an object. */
#include "systems/common/reading.h"
#include "systems/lab/lab.h"

#include <math.h>

static bool read_touch(const command *given, lab_touch *touch, failure *why) {
    *touch = (lab_touch){.position = {(double)given->position[0], (double)given->position[1]},
                         .radius = (double)given->radius,
                         .strength = (double)given->strength};
    if (touch->radius > LAB_FARTHEST)
        return FAIL(why, FAILURE_INPUT, "%s: the radius is %g m; expected %g m or less",
                    command_names[given->kind], touch->radius, LAB_FARTHEST);
    if (touch->strength <= 0)
        return FAIL(why, FAILURE_INPUT, "%s: the strength is %g K; expected over 0",
                    command_names[given->kind], touch->strength);
    return true;
}

static bool obey_blast(const lab_scene *lab, plan *target, uint32_t substep, const command *given,
                       failure *why) {
    lab_touch blast;
    if (!read_touch(given, &blast, why) ||
        !keys_read(given->keys, &lab_blast_table[LAB_FIRST_COMMAND_KEY], &blast, why))
        return false;
    if (lab_misses(lab, &blast))
        return true;
    const lab_book book = *(const lab_book *)plan_values(target, "lab.book", 0);
    const uint32_t earlier = book.substep == substep ? book.blasts : 0;
    if (earlier >= LAB_COMMANDED_BLASTS)
        return FAIL(why, FAILURE_INPUT, "blast: the lab takes %d in one substep; advance it first",
                    LAB_COMMANDED_BLASTS);
    lab_order_blast(lab, target, &blast, list_length(lab->blasts) + earlier, substep);
    if (!plan_check(target, why))
        return false;
    *(lab_book *)plan_edit(target, "lab.book", 0) = (lab_book){substep, earlier + 1, book.spawned};
    return true;
}

static bool obey_heat(const lab_scene *lab, plan *target, uint32_t substep, const command *given,
                      failure *why) {
    lab_touch heat;
    if (!read_touch(given, &heat, why) || !check_no_keys(lab_system.name, given, why))
        return false;
    if (given->strength > LAB_HOTTEST)
        return FAIL(why, FAILURE_INPUT, "heat: the strength is %g K; expected %g at most",
                    heat.strength, (double)LAB_HOTTEST);
    if (!lab_misses(lab, &heat))
        lab_order_heat(lab, target, &heat, substep);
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
    lab_order_on_body(lab, target, lab_place_stage(), &body, slot, substep);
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
        lab_order_on_body(lab, target, lab_withdraw_stage(), &body, (int)slot, substep);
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
