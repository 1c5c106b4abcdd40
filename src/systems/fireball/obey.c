/* Commands: a blast or a heating becomes a spark, and the rest are handed on. */
#include "systems/common/reading.h"
#include "systems/fireball/fireball.h"

static bool obey_spark(const fireball_scene *fire, plan *target, uint32_t substep,
                       const command *given, failure *why) {
    if (!check_no_keys(fireball_system.name, given, why))
        return false;
    if (given->strength < 0)
        return FAIL(why, FAILURE_INPUT, "%s: the strength is %g; expected 0 or more",
                    command_names[given->kind], (double)given->strength);
    const float *at = given->position;
    const fireball_spark spark = {.radius = (double)given->radius,
                                  .strength = (double)given->strength,
                                  .kind = given->kind,
                                  .at = {(double)at[0], (double)at[1], (double)at[2]}};
    fireball_order_spark(fire, target, &spark, substep);
    return true;
}

bool fireball_obey(const void *setup, plan *target, uint32_t substep, command *given,
                   failure *why) {
    switch (given->kind) {
    case COMMAND_BLAST:
    case COMMAND_HEAT:
        return obey_spark(setup, target, substep, given, why);
    case COMMAND_SPAWN:
        return fireball_spawn(setup, target, substep, given, why);
    case COMMAND_REMOVE:
        return fireball_remove(setup, target, substep, given->object, why);
    default:
        return command_refuse(fireball_system.name, given, why);
    }
}
