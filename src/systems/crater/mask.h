/* The mask of solid voxels. A crater keeps one if it is a scene's ground, has debris, or removes
 * what is left without support. */
#ifndef SYSTEMS_CRATER_MASK_H
#define SYSTEMS_CRATER_MASK_H

#include "systems/crater/crater.h"
#include "systems/crater/mask_layout.h"

/* These two refuse, at that place, a world too large for a mask. */
bool crater_keep_mask(crater_scene *crater, place at, failure *why);
bool crater_share_ground(void *setup, ground_def *ground, place at, failure *why);

/* Adds the lanes and stages, and queues the first filling of the mask. */
void crater_add_mask(const crater_scene *crater, plan *target, queue *script);

/* Each of these queues work that follows a job's own in those substeps. */

/* Updates the mask in a box. With no length, that is done once, before the substep. */
void crater_enqueue_update(queue *target, crater_slice slice, voxel_box box, substep_range during);
/* The same within the job's radius, with debris of what has gone, which is thrown or just falls. */
void crater_enqueue_losses(const crater_scene *crater, queue *target, crater_slice slice,
                           bool thrown, substep_range during);
/* Marks what has lost its support within the job's radius. */
void crater_enqueue_flood(queue *target, crater_slice slice, uint32_t substep);

#endif
