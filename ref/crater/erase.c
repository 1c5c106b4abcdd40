/* Mk4, second pass: walks a ray again, and deletes what is on it. */
#include "ref/crater/spiral.h"

REF_STAGE(crater, erase, 256) {
    const terrain land = {&args->job, lane->bricks, lane->voxels, NULL, NULL};
    const stretch own = stretch_of(&args->job, part);
    for (uint ray = own.begin; ray < own.end; ray++) {
        const crater_voxel heading = heading_of(lane->headings, args, ray);
        const int reach = (int)lane->rays[args->reaches + ray];
        for (int step = 0; step < reach; step++) {
            const crater_voxel at = voxel_along(&args->job, heading, step);
            if (is_inside(&args->job, at) && block_at(&land, at))
                mark(lane->gone, &args->job, at);
        }
    }
}
