/* Commands: a blast joins the queue, and a fill is handed on. */
#include "core/keys.h"
#include "systems/common/blast.h"
#include "systems/crater/crater.h"

#include <math.h>

static const key blast_table[] = {
    {KEY(crater_action, algorithm, KEY_CHOICE), .fallback = {MK6},
     .choices = crater_generation_names},
    {0},
};

event crater_blast_event(const crater_action *blast) {
    return (event){.time = blast->due + 1,
                   .object = NO_OBJECT,
                   .x = (float)blast->burst.x,
                   .y = (float)blast->burst.y,
                   .z = (float)blast->burst.z,
                   .value = (float)(blast->radius ? blast->radius : 1)};
}

static int voxel_holding(double coordinate) {
    return (int)fmax(fmin(floor(coordinate), CRATER_FARTHEST), -CRATER_FARTHEST);
}

static bool apply_blast(const crater_scene *crater, queue *target, uint32_t substep,
                        const command *given, failure *why) {
    const blast_def def = blast_def_of(given);
    crater_action blast = {substep,
                           .burst = {voxel_holding(def.position[0]), voxel_holding(def.position[1]),
                                     voxel_holding(def.position[2])}};
    if (!keys_read(given->keys, blast_table, &blast, why))
        return false;
    const double radius = round(def.radius);
    if (radius > crater->max_radius)
        return FAIL(why, FAILURE_INPUT,
                    "blast: the radius is %g, and crater.max_radius is %d; it can be up to %d",
                    radius, crater->max_radius, CRATER_MAX_RADIUS);
    blast.radius = (int)radius;

    /* The events of earlier substeps have been collected. */
    const event *slots = plan_values(target->plan, "events", 0);
    size_t slot = crater->script_length;
    while (slots[slot].time > substep)
        if (++slot == crater->script_length + CRATER_MAX_COMMANDED)
            return FAIL(why, FAILURE_INPUT,
                        "blast: a crater takes %d in one substep; advance first",
                        CRATER_MAX_COMMANDED);
    if (!crater_enqueue_blast(crater, target, &blast, why))
        return false;
    *QUEUE_EDIT(target, event, "events", slot) = crater_blast_event(&blast);
    return true;
}

bool crater_apply_command(const void *setup, queue *target, uint32_t substep, command *given,
                          failure *why) {
    if (given->kind == COMMAND_BLAST)
        return apply_blast(setup, target, substep, given, why);
    if (given->kind == COMMAND_FILL)
        return crater_fill(setup, target, substep, given, why);
    return command_refuse(crater_system.name, given, why);
}
