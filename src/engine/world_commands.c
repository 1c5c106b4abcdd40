/* Commands to a world: from outside, and from one of its systems to another. */
#include "engine/ensemble.h"
#include "engine/world.h"

static bool order(world *target, size_t part, command *given, failure *why) {
    world *own = world_part(target, part);
    if (!scene_obey(own->scene, &own->plan, own->substep, given, why))
        return false;
    plan_take_orders(&target->plan);
    return plan_check(&target->plan, why);
}

bool world_command(world *target, command *given, failure *why) {
    size_t part = 0;
    /* Orders that are already due go first, lest a refusal of theirs be taken for this one's. */
    if (!command_check(given, why) || !scene_find_part(target->scene, given->system, &part, why) ||
        !world_advance(target, 0, 0, why) || !order(target, part, given, why))
        return false;
    plan *own = &world_part(target, part)->plan;
    if (own->refusal_count)
        *(uint32_t *)plan_edit(own, "refusal", 0) = 0;
    plan_take_orders(&target->plan);
    return world_advance(target, 0, 0, why) && refusal_check(own, why);
}

/* A blast that its target has no room for is dropped, and the trace says so: a game must go on. */
static bool pass_on(world *target, event happened, size_t *taken, failure *why) {
    const ensemble *joined = ensemble_of(target->scene);
    const scene *owner = event_owner(target->scene, &happened);
    for (size_t i = 0; i < joined->coupling_count; i++) {
        const coupling *link = &joined->couplings[i];
        command blast;
        if (owner != target->scene->parts[link->from] ||
            !coupling_blast(joined, link, &happened, &blast))
            continue;
        failure cause = {.code = FAILURE_INPUT};
        if (taken[link->to]++ < MAX_COUPLED_BLASTS && command_check(&blast, &cause) &&
            order(target, link->to, &blast, &cause))
            continue;
        if (cause.code != FAILURE_INPUT) {
            *why = cause;
            return false;
        }
        const event dropped = {target->substep, joined->first_kind[target->scene->part_count],
                               NO_OBJECT,       happened.x,
                               happened.y,      happened.z,
                               (float)i};
        if (!events_insert(&target->events, dropped, why))
            return false;
    }
    return true;
}

bool world_couple(world *target, failure *why) {
    const uint32_t start = target->substep - ensemble_of(target->scene)->tick;
    const size_t end = target->events.count;
    size_t first = end, taken[PLAN_MAX_PARTS] = {0};
    while (first > 0 && target->events.items[first - 1].time > start)
        first--;
    for (size_t i = first; i < end; i++)
        if (!pass_on(target, target->events.items[i], taken, why))
            return false;
    return true;
}
