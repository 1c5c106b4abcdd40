/* The chunks that a blast can reach, nearest first. */
#ifndef SYSTEMS_CRATER_NEARBY_H
#define SYSTEMS_CRATER_NEARBY_H

#include "systems/crater/crater.h"

typedef struct {
    uint32_t listed;     /* as the lanes have it */
    int nearest_squared; /* from the burst to its nearest voxel */
    int farthest;        /* to any of its voxels, along any one axis */
} nearby_chunk;

typedef struct {
    nearby_chunk *items; /* the holder frees it */
    size_t count, taken;
} nearby_list;

/* With `as_columns`, one chunk stands for each column of them, and height is ignored. */
bool crater_list_nearby(const voxel_grid *grid, const crater_blast *blast, bool as_columns,
                        nearby_list *list, failure *why);

#endif
