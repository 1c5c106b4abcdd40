/* A game's side of a crater: chunks in before a world is made, and destroyed blocks out after each
 * substep. Chunk (x, y, z) starts at voxel 16 times that; its blocks go by x, then z, then y. */
#ifndef SYSTEMS_CRATER_CHUNKS_H
#define SYSTEMS_CRATER_CHUNKS_H

#include "systems/crater/crater.h"

/* `blocks` are ids that grid_block gave for the scene's grid. Worlds made earlier do not change. */
bool crater_fill_chunk(crater_scene *crater, voxel chunk,
                       const block_id blocks[CRATER_CHUNK_VOXELS], failure *why);

typedef struct {
    voxel chunk;
    size_t count;
    uint16_t places[CRATER_CHUNK_VOXELS]; /* of the destroyed blocks, in the chunk */
} crater_damage;

typedef void crater_damage_sink(void *context, const crater_damage *damage);

/* Reports each chunk that lost blocks in `substep`, nearest first. That must be the last substep
 * run, with the lane crater.outbox on the host. No block is ever reported twice. */
void crater_report_damage(const crater_scene *crater, const plan *state, uint32_t substep,
                          crater_damage_sink *sink, void *context);

#endif
