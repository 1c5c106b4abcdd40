/* Commands: a blast, and the spawning, editing and removing of a body. */
#include "systems/bodies/bodies.h"
#include "systems/common/lanes.h"

bool bodies_set_off(const bodies_scene *setup, queue *target, uint32_t substep,
                    const bodies_blast_def *charge, failure *why) {
    if (!bodies_check_blast(charge, why))
        return false;
    if (charge->shielding && word_at(target->plan, "bodies.shields", BODIES_SHIELDS_OVERFLOW))
        return FAIL(why, FAILURE_INPUT, "blast: shielding works with up to %d static shapes",
                    BODIES_MAX_SHIELDS);
    bodies_blast ordered = bodies_blast_of(charge);
    ordered.first_event = (int)setup->charge_count;
    ordered.last_event = setup->capacity.blasts - 1;
    bodies_enqueue_blast(setup, target, ordered, substep);
    return true;
}

static bool blast(const bodies_scene *setup, queue *target, uint32_t substep, const command *given,
                  failure *why) {
    bodies_blast_def charge;
    if (!bodies_read_blast(given->keys, false, &charge, why))
        return false;
    charge.def = blast_def_of(given);
    return bodies_set_off(setup, target, substep, &charge, why);
}

/* An edit of the pose, the motion or the force leaves the host's lanes alone. */
static bool names_a_trait(const bodies_entry *entry) {
    return entry->given >= BODIES_GIVEN_TYPE;
}

static bool change_body(const bodies_scene *setup, queue *target, uint32_t substep,
                        const bodies_entry *entry, bool spawned, failure *why) {
    const bodies_view view = bodies_view_of(setup, target->plan);
    const int body = entry->body;
    const bool reshaped = spawned || entry->given & BODIES_GIVEN_SHAPES;
    const bool recast =
        reshaped || entry->given & BODIES_GIVEN_TYPE || entry->given & BODIES_GIVEN_ENABLED;
    const int type =
        spawned || entry->given & BODIES_GIVEN_TYPE ? entry->type : view.ledger[body].type;
    const bool was_static = !spawned && view.traits[body].role == BODIES_STATIC;
    bodies_places places = {0};
    if (!bodies_check_motion(entry, type, why) ||
        !bodies_check_width(setup, reshaped ? NULL : &view, entry, type, why) ||
        (reshaped &&
         !bodies_find_places(setup, target->plan, body, &entry->compound, &places, why)))
        return false;

    bodies_change change = bodies_change_of(entry);
    if (recast || entry->given & BODIES_GIVEN_MASS)
        change.sets |= BODIES_SET_TRAITS;
    if (spawned)
        change.sets |= BODIES_SET_POSITION | BODIES_SET_ROTATION | BODIES_STOP;
    else if (recast || change.sets & (BODIES_SET_POSITION | BODIES_SET_ROTATION))
        change.reach = fmaxf(view.reach[body], entry->compound.reach);
    bodies_enqueue_change(setup, target, change, type == BODIES_STATIC, spawned, substep);
    if (!queue_check(target, why))
        return false;

    if (reshaped) {
        bodies_drop_compound(target, body);
        bodies_store_compound(target, body, &entry->compound, &places);
        bodies_note_places(target, &entry->compound, &places);
    }
    if (spawned || names_a_trait(entry))
        bodies_store_traits(setup, target, body, entry, spawned);
    if (spawned) {
        QUEUE_EDIT(target, bodies_vacancy, "bodies.vacancy", 0)->body = body + 1;
        bodies_add_shields(setup, target, body);
    } else if (recast && (was_static || type == BODIES_STATIC)) {
        bodies_list_shields(setup, target);
    }
    return true;
}

bool bodies_spawn_or_edit(const bodies_scene *setup, queue *target, uint32_t substep,
                          command *given, bodies_entry *entry, failure *why) {
    const bodies_view view = bodies_view_of(setup, target->plan);
    if (!bodies_find_body(setup, target->plan, given, &entry->body, why) ||
        !change_body(setup, target, substep, entry, given->kind == COMMAND_SPAWN, why))
        return false;
    given->object = view.ledger[entry->body].number;
    return true;
}

static bool spawn_or_edit(const bodies_scene *setup, queue *target, uint32_t substep,
                          command *given, failure *why) {
    bodies_entry entry;
    const bool good = bodies_read_entry(given->keys, BODIES_COMMANDED, &entry, why) &&
                      bodies_spawn_or_edit(setup, target, substep, given, &entry, why);
    bodies_release_compound(&entry.compound);
    return good;
}

static bool remove_body(const bodies_scene *setup, queue *target, uint32_t substep,
                        const command *given, failure *why) {
    const bodies_view view = bodies_view_of(setup, target->plan);
    int body = 0;
    if (!bodies_find_body(setup, target->plan, given, &body, why))
        return false;
    bodies_enqueue_change(setup, target,
                          (bodies_change){.body = body,
                                          .sets = BODIES_STOP | BODIES_SET_TRAITS,
                                          .reach = view.reach[body]},
                          false, false, substep);
    if (!queue_check(target, why))
        return false;
    const bool was_static = view.traits[body].role == BODIES_STATIC;
    bodies_vacancy *vacancy = QUEUE_EDIT(target, bodies_vacancy, "bodies.vacancy", 0);
    vacancy->body = body < vacancy->body ? body : vacancy->body;
    bodies_drop_compound(target, body);
    *QUEUE_EDIT(target, bodies_traits, "bodies.traits", body) =
        (bodies_traits){.first_shape = BODIES_NONE, .role = BODIES_ABSENT};
    *QUEUE_EDIT(target, bodies_record, "bodies.ledger", body) =
        (bodies_record){.number = given->object + (uint32_t)view.count};
    *QUEUE_EDIT(target, float, "bodies.reach", body) = 0;
    if (was_static)
        bodies_list_shields(setup, target);
    return true;
}

bool bodies_apply_command(const void *setup, queue *target, uint32_t substep, command *given,
                          failure *why) {
    switch (given->kind) {
    case COMMAND_BLAST:
        return blast(setup, target, substep, given, why);
    case COMMAND_SPAWN:
    case COMMAND_EDIT:
        return spawn_or_edit(setup, target, substep, given, why);
    case COMMAND_REMOVE:
        return remove_body(setup, target, substep, given, why);
    default:
        return command_refuse(bodies_system.name, given, why);
    }
}
