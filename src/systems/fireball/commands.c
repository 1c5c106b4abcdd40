/* Commands: a blast or a heating is queued, and the rest are handed on. */
#include "systems/common/reading.h"
#include "systems/fireball/fireball.h"

static bool apply_blast(const fireball_scene *fire, queue *target, uint32_t substep,
                        const command *given, failure *why) {
    if (!check_no_keys(fireball_system.name, given, why))
        return false;
    if (given->strength < 0)
        return FAIL(why, FAILURE_INPUT, "%s: the strength is %g; expected 0 or more",
                    command_names[given->kind], (double)given->strength);
    const fireball_blast blast = {blast_def_of(given), .kind = given->kind};
    fireball_enqueue_blast(fire, target, &blast, substep);
    return true;
}

bool fireball_apply_command(const void *setup, queue *target, uint32_t substep, command *given,
                            failure *why) {
    switch (given->kind) {
    case COMMAND_BLAST:
    case COMMAND_HEAT:
        return apply_blast(setup, target, substep, given, why);
    case COMMAND_SPAWN:
        return fireball_spawn(setup, target, substep, given, why);
    case COMMAND_REMOVE:
        return fireball_remove(setup, target, substep, given, why);
    default:
        return command_refuse(fireball_system.name, given, why);
    }
}
