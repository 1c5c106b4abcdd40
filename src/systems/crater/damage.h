/* Tells a game which blocks have been destroyed. It reads the host's copy of a crater's state and
 * changes nothing, so a world's hash does not depend on who listens, or how often. */
#ifndef SYSTEMS_CRATER_DAMAGE_H
#define SYSTEMS_CRATER_DAMAGE_H

#include "systems/crater/crater.h"

typedef struct {
    voxel chunk; /* its first voxel is 16 times this */
    size_t count;
    uint16_t places[CRATER_CHUNK_VOXELS]; /* x + 16 y + 256 z, rising, as a fill's cells go */
} crater_damage;

typedef void crater_damage_sink(void *context, const crater_damage *damage);

/* Remembers what has been reported. It belongs to one world, and to one thread at a time. */
typedef struct crater_listener crater_listener;

/* It will hear of what is destroyed from that state on. The caller frees it with free(). */
crater_listener *crater_listen(const plan *state, failure *why);

/* All that a listener remembers, for checkpoints to keep. */
void *crater_listener_memory(const crater_listener *listener, size_t *bytes);

/* Has `changed` told of the bytes of that memory which each later report changes. */
typedef void crater_memory_sink(void *context, size_t begin, size_t end);
void crater_listener_watch(crater_listener *listener, crater_memory_sink *changed, void *context);

/* Those that a report reads, and so must be current on the host. */
lane_set crater_damage_lanes(const plan *state);

/* Reports what has gone since the last call, after an advance of any length: each block once, and
 * each chunk once, blast by blast and nearest first. A chunk that two blasts struck comes with the
 * later. Call it before filling anything that the advance may have struck. With no `sink`, it only
 * catches up. */
void crater_report_damage(crater_listener *listener, const plan *state, crater_damage_sink *sink,
                          void *context);

#endif
