/* Going back in time, for rollback games and for undo. brisance.h includes this file. */
#ifndef BRISANCE_ROLLBACK_H
#define BRISANCE_ROLLBACK_H

#include "brisance.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A copy of one world's state, in memory; for a Vulkan world, on its device. It goes back only into
 * that world, and belongs to the same thread. It may be destroyed before or after the world. */
typedef struct brs_checkpoint brs_checkpoint;

/* Takes all the memory that its lanes will need, and holds the present state. */
BRS_API brs_checkpoint *brs_checkpoint_create(brs_world *world, brs_error *error);

/* Each of these two copies only what differs between the world and the checkpoint. */
BRS_API bool brs_checkpoint_save(brs_world *world, brs_checkpoint *checkpoint, brs_error *error);

/* Puts back the state, the clock and the events, and which events and damage were still unread. A
 * recording goes on, without what is undone. The checkpoint stays as it is, and so do all others,
 * earlier or later. It also brings a world back from BRS_ERROR_FAULT. */
BRS_API bool brs_checkpoint_load(brs_world *world, brs_checkpoint *checkpoint, brs_error *error);

/* Takes NULL too. */
BRS_API void brs_checkpoint_destroy(brs_checkpoint *checkpoint);

/* Of the whole state and the clock, and the same on every back end, whatever was saved or loaded on
 * the way. It is another number than brs_hash, and after the first call costs only what changed. */
BRS_API bool brs_checksum(brs_world *world, uint64_t *checksum, brs_error *error);

/* Puts the world at the start of its scene, and keeps its device, its pipelines, its memory and its
 * checkpoints. A recording starts anew. */
BRS_API bool brs_reset(brs_world *world, brs_error *error);

#ifdef __cplusplus
}
#endif

#endif
