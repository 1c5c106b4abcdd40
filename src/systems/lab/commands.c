/* Commands: blasts, heat, tuning, fills, and the spawning, editing and removing of an object. */
#include "systems/common/reading.h"
#include "systems/common/slots.h"
#include "systems/lab/lab.h"

#include <math.h>

static bool read_blast(const command *given, lab_blast *blast, failure *why) {
    *blast = (lab_blast){.def = blast_def_of(given)};
    if (blast->def.radius > LAB_FARTHEST)
        return FAIL(why, FAILURE_INPUT, "%s: the radius is %g m; expected %g m or less",
                    command_names[given->kind], blast->def.radius, LAB_FARTHEST);
    if (blast->def.strength <= 0)
        return FAIL(why, FAILURE_INPUT, "%s: the strength is %g K; expected over 0",
                    command_names[given->kind], blast->def.strength);
    return true;
}

static bool apply_blast(const lab_scene *lab, queue *target, uint32_t substep, const command *given,
                        failure *why) {
    lab_blast blast;
    if (!read_blast(given, &blast, why) ||
        !keys_read(given->keys, &lab_blast_table[LAB_FIRST_COMMAND_KEY], &blast, why))
        return false;
    if (lab_misses(lab, &blast))
        return true;
    const lab_command_counts book =
        *(const lab_command_counts *)plan_values(target->plan, "lab.book", 0);
    const uint32_t earlier = book.substep == substep ? book.blasts : 0;
    if (earlier >= LAB_COMMANDED_BLASTS)
        return FAIL(why, FAILURE_INPUT, "blast: the lab takes %d in one substep; advance it first",
                    LAB_COMMANDED_BLASTS);
    lab_enqueue_blast(lab, target, &blast, list_length(lab->blasts) + earlier, substep);
    if (!queue_check(target, why))
        return false;
    *QUEUE_EDIT(target, lab_command_counts, "lab.book", 0) =
        (lab_command_counts){substep, earlier + 1, book.spawned};
    return true;
}

static bool apply_heat(const lab_scene *lab, queue *target, uint32_t substep, const command *given,
                       failure *why) {
    lab_blast heat;
    if (!read_blast(given, &heat, why) || !check_no_keys(lab_system.name, given, why))
        return false;
    if (given->strength > LAB_HOTTEST)
        return FAIL(why, FAILURE_INPUT, "heat: the strength is %g K; expected %g at most",
                    heat.def.strength, (double)LAB_HOTTEST);
    if (!lab_misses(lab, &heat))
        lab_enqueue_heat(lab, target, &heat, substep);
    return true;
}

static bool tune_detector(const lab_scene *lab, queue *target, const node *keys, failure *why) {
    lab_detector_keys wanted;
    if (!lab_read_detector(keys, &wanted, why))
        return false;
    const node *cooldown = node_find(keys, "cooldown");
    const double shortest = fmin(lab->detector.cooldown, LAB_TUNABLE_COOLDOWN);
    if (cooldown && wanted.cooldown < shortest)
        return REFUSE(cooldown->at, why,
                      "the cooldown cannot be tuned under %g s, unless the scene starts it lower",
                      shortest);
    const lab_tuning named = lab_tuning_of(lab, &wanted);
    lab_tuning *now = QUEUE_EDIT(target, lab_tuning, "lab.tuning", 0);
    *now = (lab_tuning){
        .enabled = (node_find(keys, "enabled") ? &named : now)->enabled,
        .catch_up = (node_find(keys, "baseline") ? &named : now)->catch_up,
        .excursion = (node_find(keys, "excursion") ? &named : now)->excursion,
        .least_temperature = (node_find(keys, "floor") ? &named : now)->least_temperature,
        .cooldown = (cooldown ? &named : now)->cooldown,
    };
    return true;
}

typedef struct {
    const node *detector, *air;
} tune_keys;

static bool apply_tune(const lab_scene *lab, queue *target, const command *given, failure *why) {
    static const key tunable[] = {
        {KEY(tune_keys, detector, KEY_NODE)}, {KEY(tune_keys, air, KEY_NODE)}, {0}};
    tune_keys keys;
    lab_gust gust = {0};
    if (!keys_read(given->keys, tunable, &keys, why))
        return false;
    if (!keys.detector && !keys.air)
        return REFUSE(given->keys->at, why, "nothing to tune; expected detector or air");
    if ((keys.air && !lab_read_gust(lab, keys.air, false, &gust, why)) ||
        (keys.detector && !tune_detector(lab, target, keys.detector, why)))
        return false;
    for (int axis = 0; keys.air && axis < 2; axis++)
        *QUEUE_EDIT(target, float, "lab.wind", axis) = lab_wind_gain(lab, &gust, axis);
    return true;
}

typedef struct {
    const lab_scene *lab;
    const lab_object *blueprints;
    uint32_t substep;
} slot_source;

/* The scene's own objects keep their slots, and are gone once they have stopped. */
static slot_status status_of(const void *context, uint32_t slot) {
    const slot_source *from = context;
    const bool is_spare = slot >= from->lab->body_count, used = from->blueprints[slot].count > 0;
    const bool stopped =
        !is_spare && substeps_in(from->lab->bodies[slot].stop, from->lab->substep) <= from->substep;
    return (slot_status){(uint32_t)from->blueprints[slot].number, used && !stopped,
                         is_spare && !used};
}

static slot_table slots_of(const slot_source *from) {
    return (slot_table){"object",  "lab.spare", from->lab->spare, lab_slot_count(from->lab),
                        status_of, from};
}

static bool apply_spawn(const lab_scene *lab, queue *target, uint32_t substep, command *given,
                        failure *why) {
    const slot_source from = {lab, plan_values(target->plan, "lab.blueprints", 0), substep};
    const slot_table slots = slots_of(&from);
    const lab_command_counts *book = plan_values(target->plan, "lab.book", 0);
    uint32_t slot = 0;
    lab_object_def body;
    if (!lab_read_spawned(lab, given->keys, &body, why) || !slots_claim(&slots, &slot, why))
        return false;
    if (body.count > lab->spare_particles)
        return FAIL(why, FAILURE_INPUT,
                    "spawn: the object has %d particles; make it smaller, or raise "
                    "lab.spare_particles from %d",
                    body.count, lab->spare_particles);
    if (book->spawned >= INT32_MAX - LAB_MAX_OBJECTS)
        return FAIL(why, FAILURE_INPUT, "spawn: this world has used up its object numbers");
    body.first = from.blueprints[slot].first;
    lab_enqueue_for_object(lab, target, lab_place_stage(), &body, (int)slot, substep);
    if (!queue_check(target, why))
        return false;
    given->object = (uint32_t)lab->body_count +
                    QUEUE_EDIT(target, lab_command_counts, "lab.book", 0)->spawned++;
    lab_stage_object(lab, target, &body, (int)slot, (int)given->object);
    return true;
}

static bool apply_remove(const lab_scene *lab, queue *target, uint32_t substep,
                         const command *given, failure *why) {
    const slot_source from = {lab, plan_values(target->plan, "lab.blueprints", 0), substep};
    const slot_table slots = slots_of(&from);
    uint32_t slot = 0;
    if (!slots_find(&slots, given, &slot, why))
        return false;
    const lab_object_def body = {.first = from.blueprints[slot].first,
                                 .count = from.blueprints[slot].count};
    lab_enqueue_for_object(lab, target, lab_withdraw_stage(), &body, (int)slot, substep);
    if (!queue_check(target, why))
        return false;
    QUEUE_EDIT(target, lab_object, "lab.blueprints", slot)->count = 0;
    return true;
}

static bool apply_edit(const lab_scene *lab, queue *target, uint32_t substep, const command *given,
                       failure *why) {
    const slot_source from = {lab, plan_values(target->plan, "lab.blueprints", 0), substep};
    const slot_table slots = slots_of(&from);
    uint32_t slot = 0;
    lab_edit edit;
    if (!lab_read_edit(given->keys, false, &edit, why) || !slots_find(&slots, given, &slot, why))
        return false;
    lab_enqueue_edit(lab, target, &edit, from.blueprints[slot].first, from.blueprints[slot].count,
                     substep);
    return true;
}

bool lab_apply_command(const void *setup, queue *target, uint32_t substep, command *given,
                       failure *why) {
    switch (given->kind) {
    case COMMAND_BLAST:
        return apply_blast(setup, target, substep, given, why);
    case COMMAND_HEAT:
        return apply_heat(setup, target, substep, given, why);
    case COMMAND_TUNE:
        return apply_tune(setup, target, given, why);
    case COMMAND_SPAWN:
        return apply_spawn(setup, target, substep, given, why);
    case COMMAND_REMOVE:
        return apply_remove(setup, target, substep, given, why);
    case COMMAND_EDIT:
        return apply_edit(setup, target, substep, given, why);
    case COMMAND_FILL:
        return lab_apply_fill(setup, target, substep, given, why);
    default:
        return command_refuse(lab_system.name, given, why);
    }
}
