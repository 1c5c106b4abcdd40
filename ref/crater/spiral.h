/* The rays of Mk4 and Mk5: unit steps in fixed point, from the middle of the burst's voxel. */
#ifndef REF_CRATER_SPIRAL_H
#define REF_CRATER_SPIRAL_H

#include "ref/crater/terrain.h"

enum { UNIT = 1 << CRATER_HEADING_BITS, HALF_WORD = 16 };

/* x and z are listed, each plus one unit; y rises evenly from ray to ray. */
INLINE crater_voxel heading_of(const uint *headings, const crater_spiral_params *args, uint ray) {
    const uint packed = headings[args->headings + ray];
    const uint height = ray * args->rise + (uint)((uint64_t)ray * args->rise_fraction >> 32);
    return (crater_voxel){(int)(packed & UINT16_MAX) - UNIT, (int)(height >> HALF_WORD) - UNIT,
                          (int)(packed >> HALF_WORD) - UNIT};
}

INLINE crater_voxel voxel_along(const crater_job *job, crater_voxel heading, int step) {
    return (crater_voxel){job->burst.x + ((UNIT / 2 + step * heading.x) >> CRATER_HEADING_BITS),
                          job->burst.y + ((UNIT / 2 + step * heading.y) >> CRATER_HEADING_BITS),
                          job->burst.z + ((UNIT / 2 + step * heading.z) >> CRATER_HEADING_BITS)};
}

/* The steps up to the last block that the ray breaks. Marks those blocks, if given a mask. */
INLINE uint reach_of(const terrain *land, crater_voxel heading, uint *marked) {
    const crater_job *job = land->job;
    uint energy = CRATER_ENERGY_PER_RADIUS * (uint)job->radius, reach = 0;
    for (int step = 0; step < job->radius; step++) {
        const crater_voxel at = voxel_along(job, heading, step);
        if (!is_inside(job, at)) {
            if (has_left(job, at, heading))
                break;
            continue;
        }
        const uint block = block_at(land, at);
        if (!block)
            continue;
        const uint cost = cost_of(land, block, (uint)step);
        if (cost >= energy)
            break;
        energy -= cost;
        reach = (uint)step + 1;
        if (marked)
            mark(marked, job, at);
    }
    return reach;
}

#endif
