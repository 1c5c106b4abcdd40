/* Checkpoints: a copy of a world's state, which goes back into the same world. Only the pages that
 * differ are copied, either way. A device's lanes stay on the device. */
#ifndef ENGINE_CHECKPOINT_H
#define ENGINE_CHECKPOINT_H

#include "engine/tracker.h"

typedef struct checkpoint checkpoint;

/* It holds the present state. The tracker is borrowed. */
checkpoint *checkpoint_create(tracker *changes, failure *why);
void checkpoint_destroy(checkpoint *self);

/* If the host's memory runs out in either, both the world and the checkpoint are as they were. */
bool checkpoint_save(checkpoint *self, failure *why);
bool checkpoint_load(checkpoint *self, failure *why);

/* The state lanes that no stage writes, whose copy on the host is always current. */
lane_set checkpoint_host_lanes(const plan *source);

#endif
