/* How a ray crosses a face. Which face comes next is a Bresenham walk in whole numbers. */
#ifndef REF_BLOCKS_RAY_H
#define REF_BLOCKS_RAY_H

#include "ref/blocks/map.h"

/* A select on 0 or 1, with no branch: which way a ray goes next is too hard to predict. */
INLINE uint chosen(uint condition, uint if_true, uint if_false) {
    return if_false ^ ((if_true ^ if_false) & -condition);
}

/* Off the map, the column or the row comes out as 65,535 or as the map's size. */
INLINE uint spot_ahead(const blocks_ray *ray) {
    const uint sideways = chosen((ray->heading & LEFTWARD) != 0, -1u, 1u);
    const uint vertical = chosen((ray->heading & UPWARD) != 0, -PAIR(0u, 1u), PAIR(0u, 1u));
    return ray->spot + chosen(ray->error < 0, sideways, vertical);
}

INLINE int error_ahead(const blocks_ray *ray) {
    return ray->error + 2 * (int)chosen(ray->error < 0, DOWN(ray->heading), -ACROSS(ray->heading));
}

INLINE uint is_spent(const blocks_ray *ray) {
    return (uint)(ray->energy < ray->least) | (uint)(HIGH(ray->clock) == 0);
}

/* The extent of the list of rays, with those just born. */
INLINE list_extent grown(const blocks_params *args, uint count, uint born, uint *faults,
                         uint substep) {
    if (count + born > args->capacity)
        report_fault(faults, args->overflow, substep);
    return extent_of(least_of(count + born, args->capacity));
}

#endif
