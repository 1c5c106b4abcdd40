/* Mk4 and Mk5: follows a ray, and marks what it breaks on the way. */
#include "ref/crater/spiral.h"

INLINE void follow(const terrain *land, crater_voxel heading, uint *marked) {
    const crater_slice *job = land->job;
    uint energy = CRATER_ENERGY_PER_RADIUS * (uint)job->radius;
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
        mark(marked, job, at);
    }
}

REF_STAGE(crater, trace, 256) {
    const terrain land = {&args->job, lane->bricks, lane->voxels,
                          lane->gone, lane->traits, .costs = lane->costs};
    const stretch own = stretch_of(&args->job, work);
    for (uint ray = own.begin; ray < own.end; ray++)
        follow(&land, heading_of(args, ray), lane->marked);
}
