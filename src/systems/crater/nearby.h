/* The chunks around a burst's own, nearest first. One list serves every blast up to some radius. */
#ifndef SYSTEMS_CRATER_NEARBY_H
#define SYSTEMS_CRATER_NEARBY_H

#include "formats/grid.h"
#include "systems/crater/layout.h"

typedef struct {
    uint32_t *listed; /* offsets, as the lanes have them; the holder frees it */
    size_t count;
} nearby_list;

/* With `as_columns`, one chunk stands for each column of them, and height is ignored. */
bool crater_list_nearby(int radius, bool as_columns, nearby_list *list, failure *why);

voxel crater_offset(uint32_t listed);
voxel_box crater_nearby_chunk(voxel burst, uint32_t listed);

/* Whether any voxel of the box is nearer than the radius. */
bool crater_reaches(voxel burst, int radius, voxel_box box);

/* How much of a list holds all that a blast reaches of the world. */
size_t crater_count_reached(const nearby_list *list, voxel_box world, voxel burst, int radius);

static inline int voxel_squared(voxel v) {
    return v.x * v.x + v.y * v.y + v.z * v.z;
}

#endif
