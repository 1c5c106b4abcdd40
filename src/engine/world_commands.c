/* Commands to a world: from outside, and from one of its systems to another. */
#include "engine/world.h"
#include "engine/world_system.h"

#include <stdlib.h>

static bool apply(world *target, size_t part, command *given, failure *why) {
    world *own = world_part(target, part);
    return scene_apply_command(own->scene, &own->queue, own->substep, given, why);
}

/* Hands the back end what is due before the next substep. It waits for the result only if `asked`,
 * a system's plan or NULL, has a stage among that work which may refuse. */
static bool run_due(world *target, const plan *asked, failure *why) {
    job work = {0};
    task *tasks = world_tasks(target, 0, &work.task_count, why);
    if (!tasks)
        return false;
    work.tasks = tasks;
    const lane_set reports = report_lanes(&target->plan);
    const lane_set written = plan_touched(&target->plan, tasks, work.task_count, true);
    const void *refusal = asked && asked->refusal_count ? plan_values(asked, "refusal", 0) : NULL;
    work.deferred = true;
    for (size_t i = 0; i < target->plan.lane_count; i++)
        work.deferred &= !lane_set_has(&written, i) || target->plan.lanes[i].data != refusal;
    work.download = work.deferred ? (lane_set){0} : reports;
    const bool ran = world_execute(target, work, why);
    free(tasks);
    world_retire(target);
    return ran && (work.deferred || refusal_check(asked, why));
}

bool world_command(world *target, command *given, failure *why) {
    size_t part = 0;
    /* What is already due goes first, as the command may edit lanes that it reads. */
    return command_check(given, why) && scene_find_part(target->scene, given->system, &part, why) &&
           faults_check(&target->plan, why) && run_due(target, NULL, why) &&
           apply(target, part, given, why) && run_due(target, &world_part(target, part)->plan, why);
}

/* A blast that its target has no room for is dropped, and the trace says so: a game must go on. */
static bool pass_on(world *target, event happened, size_t *taken, failure *why) {
    const world_system *coupled = world_system_of(target->scene);
    const scene *owner = event_owner(target->scene, &happened);
    for (size_t i = 0; i < coupled->coupling_count; i++) {
        const coupling *link = &coupled->couplings[i];
        command blast;
        if (owner != target->scene->parts[link->from] ||
            !coupling_blast(coupled, link, &happened, &blast))
            continue;
        failure cause = {.code = FAILURE_INPUT};
        if (taken[link->to]++ < MAX_COUPLED_BLASTS && command_check(&blast, &cause) &&
            apply(target, link->to, &blast, &cause))
            continue;
        if (cause.code != FAILURE_INPUT) {
            *why = cause;
            return false;
        }
        const event dropped = {target->substep, coupled->first_kind[target->scene->part_count],
                               NO_OBJECT,       happened.x,
                               happened.y,      happened.z,
                               (float)i};
        if (!events_insert(&target->events, dropped, why))
            return false;
    }
    return true;
}

bool world_couple(world *target, failure *why) {
    const uint32_t start = target->substep - world_system_of(target->scene)->tick;
    const size_t end = target->events.count;
    size_t first = end, taken[PLAN_MAX_PARTS] = {0};
    while (first > 0 && target->events.items[first - 1].time > start)
        first--;
    for (size_t i = first; i < end; i++)
        if (!pass_on(target, target->events.items[i], taken, why))
            return false;
    return true;
}
