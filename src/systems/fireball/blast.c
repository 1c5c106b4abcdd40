/* Blasts and heat: how a scene scripts them, and the orders that carry them out. */
#include "core/numeric.h"
#include "systems/fireball/fireball.h"

#include <math.h>

#define FARTHEST 1e8 /* cells: keeps a squared distance in root()'s range */

#define LARGEST_RADIUS 1e3 /* m */

#define POSITION \
    { KEY(fireball_spark, position, KEY_NODE), .required = true, SOLID_POINT }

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
        fireball_spark *spark = &fire->sparks[fire->spark_count++];
        spark->kind = kind;
        if (!keys_read(list->children[i],
                       kind == COMMAND_BLAST ? fireball_blast_table : fireball_heat_table, spark,
                       why) ||
            !solid_read_point(spark->position, fire->axes, spark->def.position, why))
            return false;
    }
    return true;
}

bool fireball_read_sparks(fireball_scene *fire, failure *why) {
    fire->sparks =
        allocate(list_length(fire->blasts) + list_length(fire->heat), sizeof *fire->sparks, why);
    return fire->sparks && read_list(fire, fire->blasts, COMMAND_BLAST, why) &&
           read_list(fire, fire->heat, COMMAND_HEAT, why);
}

void fireball_order_spark(const fireball_scene *fire, queue *target, const fireball_spark *spark,
                          uint32_t substep) {
    float centre[3] = {0};
    for (int axis = 0; axis < fire->axes; axis++) {
        const double cells = 1 + spark->def.position[axis] / fire->cell;
        if (fabs(cells) > FARTHEST)
            return;
        centre[axis] = setup_stored(cells);
    }
    const bool blast = spark->kind == COMMAND_BLAST;
    const double radius = fmin(spark->def.radius / fire->cell, 2 * FARTHEST),
                 flame = fire->raw.flame_temperature,
                 kelvin = blast ? flame : fmin(spark->def.strength, flame);
    const fireball_heat_params params = {
        .grid = fireball_grid(fire),
        .stride = PLANE_STRIDE(fire->particles),
        .x = centre[0],
        .y = centre[1],
        .z = centre[2],
        .reach = setup_stored(radius * radius),
        .temperature = setup_stored(kelvin - FIREBALL_AMBIENT),
        .kick = blast ? setup_stored(fmin(spark->def.strength, (double)FIREBALL_PUSH_RANGE)) : 0,
    };
    queue_add(target, fireball_kindle_stage(), (uint32_t)fire->particles, &params, substep);
    if (!blast)
        queue_add(target, fireball_warm_stage(), air_dispatched_cells(params.grid), &params,
                  substep);
}
