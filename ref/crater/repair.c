/* Brings back the destroyed blocks in one brick's share of a box. */
#include "ref/crater/terrain.h"

/* The voxels of the box along one axis of a brick. */
typedef struct {
    int begin, end;
} span;

/* Takes this axis's digit off the brick's number in the box. */
INLINE span next_span(uint *number, int low, int high) {
    const int first = low >> CRATER_BRICK_SHIFT;
    const uint bricks = (uint)(((high + CRATER_BRICK_LAST) >> CRATER_BRICK_SHIFT) - first);
    const int begin = (first + (int)(*number % bricks)) * CRATER_BRICK_SIDE;
    *number /= bricks;
    return (span){most(begin, low), least(begin + CRATER_BRICK_SIDE, high)};
}

REF_STAGE(crater, repair, 256) {
    const stretch own = stretch_of(&args->job, work);
    for (uint element = own.begin; element < own.end; element++) {
        uint number = element;
        const span x = next_span(&number, args->low.x, args->high.x);
        const span z = next_span(&number, args->low.z, args->high.z);
        const span y = next_span(&number, args->low.y, args->high.y);
        const uint row = (1u << (x.end - x.begin)) - 1;
        for (crater_voxel at = {x.begin, y.begin, 0}; at.y < y.end; at.y++)
            for (at.z = z.begin; at.z < z.end; at.z++)
                lane->gone[word_of(&args->job, at)] &= ~(row * bit_of(at));
    }
}
