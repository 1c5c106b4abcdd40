#include "systems/crater/nearby.h"

#include <stdlib.h>

/* Voxels of two chunks are nearer than their middles by less than this: 15 sqrt(3). */
enum { OFF_CENTRE = 26 };

voxel crater_offset(uint32_t listed) {
    return (voxel){(int)(listed & CRATER_AXIS_MASK) - CRATER_AXIS_BIAS,
                   (int)(listed >> CRATER_AXIS_BITS & CRATER_AXIS_MASK) - CRATER_AXIS_BIAS,
                   (int)(listed >> 2 * CRATER_AXIS_BITS) - CRATER_AXIS_BIAS};
}

static uint32_t listed_as(voxel offset) {
    return (uint32_t)(offset.x + CRATER_AXIS_BIAS) |
           (uint32_t)(offset.y + CRATER_AXIS_BIAS) << CRATER_AXIS_BITS |
           (uint32_t)(offset.z + CRATER_AXIS_BIAS) << 2 * CRATER_AXIS_BITS;
}

static bool might_reach(voxel offset, int radius) {
    return voxel_squared(offset) * CRATER_CHUNK_SIDE * CRATER_CHUNK_SIDE <
           (radius + OFF_CENTRE) * (radius + OFF_CENTRE);
}

static int by_distance(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    const int farther = voxel_squared(crater_offset(a)) - voxel_squared(crater_offset(b));
    return farther ? farther : (int)a - (int)b;
}

bool crater_list_nearby(int radius, bool as_columns, nearby_list *list, failure *why) {
    const int wide = (radius + OFF_CENTRE) / CRATER_CHUNK_SIDE, high = as_columns ? 0 : wide;
    const voxel_box offsets = {{-wide, -high, -wide}, {wide + 1, high + 1, wide + 1}};
    list->listed = allocate(box_volume(offsets), sizeof *list->listed, why);
    if (!list->listed)
        return false;
    FOR_EACH_VOXEL (offset, offsets)
        if (might_reach(offset, radius))
            list->listed[list->count++] = listed_as(offset);
    qsort(list->listed, list->count, sizeof *list->listed, by_distance);
    return true;
}

voxel_box crater_nearby_chunk(voxel burst, uint32_t listed) {
    const voxel offset = crater_offset(listed);
    return box_of_cube((voxel){(burst.x >> CRATER_CHUNK_SHIFT) + offset.x,
                               (burst.y >> CRATER_CHUNK_SHIFT) + offset.y,
                               (burst.z >> CRATER_CHUNK_SHIFT) + offset.z},
                       CRATER_CHUNK_SIDE);
}

static int gap(int at, int min, int max) {
    if (at < min)
        return min - at;
    return at < max ? 0 : at - max + 1;
}

bool crater_reaches(voxel burst, int radius, voxel_box box) {
    const voxel gaps = {gap(burst.x, box.min.x, box.max.x), gap(burst.y, box.min.y, box.max.y),
                        gap(burst.z, box.min.z, box.max.z)};
    return !box_is_empty(box) && voxel_squared(gaps) < radius * radius;
}

size_t crater_count_reached(const nearby_list *list, voxel_box world, voxel burst, int radius) {
    size_t count = 0;
    for (size_t i = 0; i < list->count && might_reach(crater_offset(list->listed[i]), radius); i++)
        if (crater_reaches(burst, radius,
                           box_overlap(crater_nearby_chunk(burst, list->listed[i]), world)))
            count = i + 1;
    return count;
}
