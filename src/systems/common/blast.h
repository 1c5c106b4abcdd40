/* A blast or a heating, whether a scene scripts it or a command gives it. */
#ifndef SYSTEMS_COMMON_BLAST_H
#define SYSTEMS_COMMON_BLAST_H

#include "core/command.h"
#include "core/keys.h"

/* K: the strength of a lab's blast of size 1, which is a firing of its detector as it comes. */
#define USUAL_BLAST_KELVIN 175.0

/* Each system's page gives the units. Its own options follow this in a struct of its own. */
typedef struct {
    double time, position[3], radius;
    double strength; /* or a heating's temperature */
} blast_def;

static inline blast_def blast_def_of(const command *given) {
    const float *at = given->position;
    return (blast_def){0,
                       {(double)at[0], (double)at[1], (double)at[2]},
                       (double)given->radius,
                       (double)given->strength};
}

/* Rows of a key table whose target starts with a blast_def. */
#define BLAST_TIME(latest) \
    { KEY(blast_def, time, KEY_NUMBER), 0, latest, .unit = "s" }
#define BLAST_POSITION(axes, farthest)                                                             \
    {                                                                                              \
        KEY(blast_def, position, KEY_NUMBER), -(farthest), farthest, .length = (axes),             \
                                                                     .required = true, .unit = "m" \
    }
#define BLAST_RADIUS(largest) \
    { KEY(blast_def, radius, KEY_NUMBER), 0, largest, .required = true, .unit = "m" }
/* Starts the row of the strength, under the name that a system gives it. */
#define BLAST_STRENGTH(called) \
    .name = (called), .type = KEY_NUMBER, .offset = offsetof(blast_def, strength)

#endif
