/* Reads a blast, and refuses one whose arithmetic could leave the floats. */
#include "systems/bodies/bodies.h"

#define FURTHEST 1e8   /* m */
#define STRONGEST 1e12 /* N s/m^2 */

typedef struct {
    blast_def def;
    double falloff;
    const node *mask;
    bool shielding;
} blast_keys;

enum { FIRST_OPTION = 4 };
const key bodies_blast_table[] = {
    BLAST_TIME(BODIES_LATEST),
    BLAST_POSITION(3, FURTHEST),
    BLAST_RADIUS(FURTHEST),
    {BLAST_STRENGTH("impulse_per_area"), -STRONGEST, STRONGEST, .required = true,
     .unit = "N s/m^2"},
    {KEY(blast_keys, falloff, KEY_NUMBER), 0, FURTHEST, .unit = "m"},
    {KEY(blast_keys, mask, KEY_NODE), BODIES_BITS},
    {KEY(blast_keys, shielding, KEY_FLAG)},
    {0},
};

bool bodies_read_blast(const node *keys, bool scripted, bodies_blast_def *charge, failure *why) {
    blast_keys given = {0};
    if (!keys_read(keys, &bodies_blast_table[scripted ? 0 : FIRST_OPTION], &given, why))
        return false;
    *charge = (bodies_blast_def){given.def, given.falloff, UINT32_MAX, given.shielding};
    return bodies_read_bits(given.mask, &charge->mask, why);
}

/* Each test is false for a NaN. */
bool bodies_check_blast(const bodies_blast_def *charge, failure *why) {
    for (int axis = 0; axis < 3; axis++)
        if (!(fabs(charge->def.position[axis]) <= FURTHEST))
            return FAIL(why, FAILURE_INPUT, "blast: %c is %g; expected up to %g m either way",
                        'x' + axis, charge->def.position[axis], FURTHEST);
    if (!(charge->def.radius >= 0 && charge->def.radius <= FURTHEST && charge->falloff >= 0 &&
          charge->falloff <= FURTHEST))
        return FAIL(why, FAILURE_INPUT,
                    "blast: the radius is %g and the falloff %g; expected each from 0 to %g m",
                    charge->def.radius, charge->falloff, FURTHEST);
    return fabs(charge->def.strength) <= STRONGEST ||
           FAIL(why, FAILURE_INPUT,
                "blast: the strength is %g; expected up to %g N s/m^2 either way",
                charge->def.strength, STRONGEST);
}

bodies_blast bodies_blast_of(const bodies_blast_def *charge) {
    const float radius = setup_stored(charge->def.radius), falloff = setup_stored(charge->falloff);
    return (bodies_blast){.x = setup_stored(charge->def.position[0]),
                          .y = setup_stored(charge->def.position[1]),
                          .z = setup_stored(charge->def.position[2]),
                          .radius = radius,
                          .extent = radius + falloff,
                          .inverse_falloff = falloff > 0 ? 1 / falloff : 0,
                          .strength = setup_stored(charge->def.strength),
                          .mask = charge->mask,
                          .shielding = charge->shielding};
}
