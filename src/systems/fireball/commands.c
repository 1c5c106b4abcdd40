/* Commands: a blast or a heating becomes a spark, and the rest are handed on. */
#include "systems/common/reading.h"
#include "systems/fireball/fireball.h"

static bool obey_spark(const fireball_scene *fire, queue *target, uint32_t substep,
                       const command *given, failure *why) {
    if (!check_no_keys(fireball_system.name, given, why))
        return false;
    if (given->strength < 0)
        return FAIL(why, FAILURE_INPUT, "%s: the strength is %g; expected 0 or more",
                    command_names[given->kind], (double)given->strength);
    const fireball_spark spark = {blast_def_of(given), .kind = given->kind};
    fireball_order_spark(fire, target, &spark, substep);
    return true;
}

bool fireball_obey(const void *setup, queue *target, uint32_t substep, command *given,
                   failure *why) {
    switch (given->kind) {
    case COMMAND_BLAST:
    case COMMAND_HEAT:
        return obey_spark(setup, target, substep, given, why);
    case COMMAND_SPAWN:
        return fireball_spawn(setup, target, substep, given, why);
    case COMMAND_REMOVE:
        return fireball_remove(setup, target, substep, given, why);
    default:
        return command_refuse(fireball_system.name, given, why);
    }
}
