/* Commands: what reaches a running world from outside, in terms that every system shares. Each
 * system's page says which kinds it takes, and what it makes of them. */
#ifndef CORE_COMMAND_H
#define CORE_COMMAND_H

#include "core/node.h"

#include <stdint.h>

typedef enum {
    COMMAND_BLAST,  /* position, radius, strength; `keys` may add the system's own, or be NULL */
    COMMAND_HEAT,   /* what lies within the radius becomes at least `strength` kelvin */
    COMMAND_TUNE,   /* `keys` is a map of settings, as a scene has them */
    COMMAND_SPAWN,  /* `keys` is a charge, a ball of fuel or a body, as a scene has it */
    COMMAND_REMOVE, /* `object` */
    COMMAND_EDIT,   /* `keys` is a map of what changes in `object` */
    COMMAND_FILL,   /* each cell of a box becomes the entry of the list `keys` that `cells` names */
    COMMAND_KINDS
} command_kind;

enum { COMMAND_MAX_CELLS = 1 << 24 };

/* The engine has checked that numbers are finite, that the radius is not negative, that `keys` is
 * there if the kind needs it, and that each of `cells` names an entry. */
typedef struct {
    command_kind kind;
    float position[3]; /* as in the system's events */
    float radius;
    float strength;
    const node *keys;
    uint32_t object; /* a scene's are numbered from 0, as its events name them */
    int32_t corner[3], size[3];
    const uint16_t *cells; /* by x first, then y, then z; a 2D box has a z size of 1 */
    const char *system;    /* may be NULL where a scene holds only one */
} command;

extern const char *const command_names[COMMAND_KINDS + 1];

/* The cells in a command's box, or 0 if it is empty or has over COMMAND_MAX_CELLS. */
size_t command_cell_count(const command *given);

bool command_check(const command *given, failure *why);

/* For a system to refuse a kind with. Always false. */
bool command_refuse(const char *system, const command *given, failure *why);

#endif
