/* The host's bookkeeping of objects. A system has a fixed number of slots, each of which holds one
 * object at a time, and a game knows an object by a number that is not given out again. */
#ifndef SYSTEMS_COMMON_SLOTS_H
#define SYSTEMS_COMMON_SLOTS_H

#include "core/command.h"

typedef struct {
    uint32_t number;
    bool live;
    bool free; /* a spawn may take it */
} slot_status;

/* What a slot holds stays in the system's own lanes, so that snapshots and hashes have it. */
typedef struct {
    const char *noun;      /* "body" */
    const char *spare_key; /* the scene's key that gives more slots */
    int spare;             /* its value */
    uint32_t count;
    slot_status (*status_of)(const void *context, uint32_t slot);
    const void *context;
} slot_table;

/* The first free slot. */
bool slots_claim(const slot_table *slots, uint32_t *slot, failure *why);

/* The slot of the live object that a command names. */
bool slots_find(const slot_table *slots, const command *given, uint32_t *slot, failure *why);

#endif
