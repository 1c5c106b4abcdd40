/* Blasts and heat: how a scene scripts them, and the one-shots that carry them out. */
#include "core/numeric.h"
#include "systems/fireball/fireball.h"

#include <math.h>

#define FARTHEST 1e8 /* cells: keeps a squared distance in root()'s range */

#define LARGEST_RADIUS 1e3 /* m */

#define POSITION \
    { KEY(fireball_blast, position, KEY_NODE), .required = true, SOLID_POINT }

const key fireball_blast_table[] = {
    BLAST_TIME(FIREBALL_LONGEST_TIME),
    POSITION,
    BLAST_RADIUS(LARGEST_RADIUS),
    {BLAST_STRENGTH("strength"), 0, (double)FIREBALL_PUSH_RANGE, .unit = "m/s"},
    {0},
};

const key fireball_heat_table[] = {
    BLAST_TIME(FIREBALL_LONGEST_TIME),
    POSITION,
    BLAST_RADIUS(LARGEST_RADIUS),
    {BLAST_STRENGTH("temperature"), 0, 4000, .required = true, .unit = "K"},
    {0},
};

static bool read_list(fireball_scene *fire, const node *list, command_kind kind, failure *why) {
    for (size_t i = 0; i < list_length(list); i++) {
        fireball_blast *blast = &fire->scripted[fire->scripted_count++];
        blast->kind = kind;
        if (!keys_read(list->children[i],
                       kind == COMMAND_BLAST ? fireball_blast_table : fireball_heat_table, blast,
                       why) ||
            !solid_read_point(blast->position, fire->axes, blast->def.position, why))
            return false;
    }
    return true;
}

bool fireball_read_blasts(fireball_scene *fire, failure *why) {
    fire->scripted =
        allocate(list_length(fire->blasts) + list_length(fire->heat), sizeof *fire->scripted, why);
    return fire->scripted && read_list(fire, fire->blasts, COMMAND_BLAST, why) &&
           read_list(fire, fire->heat, COMMAND_HEAT, why);
}

void fireball_enqueue_blast(const fireball_scene *fire, queue *target, const fireball_blast *blast,
                            uint32_t substep) {
    float centre[3] = {0};
    for (int axis = 0; axis < fire->axes; axis++) {
        const double cells = 1 + blast->def.position[axis] / fire->cell;
        if (fabs(cells) > FARTHEST)
            return;
        centre[axis] = setup_stored(cells);
    }
    const bool is_blast = blast->kind == COMMAND_BLAST;
    const double radius = fmin(blast->def.radius / fire->cell, 2 * FARTHEST),
                 flame = fire->raw.flame_temperature,
                 kelvin = is_blast ? flame : fmin(blast->def.strength, flame);
    const fireball_heat_params params = {
        .grid = fireball_grid(fire),
        .stride = PLANE_STRIDE(fire->particles),
        .x = centre[0],
        .y = centre[1],
        .z = centre[2],
        .reach = setup_stored(radius * radius),
        .temperature = setup_stored(kelvin - FIREBALL_AMBIENT),
        .kick = is_blast ? setup_stored(fmin(blast->def.strength, (double)FIREBALL_PUSH_RANGE)) : 0,
    };
    queue_add(target, fireball_kindle_stage(), (uint32_t)fire->particles, &params, substep);
    if (!is_blast)
        queue_add(target, fireball_warm_stage(), air_dispatched_cells(params.grid), &params,
                  substep);
}
