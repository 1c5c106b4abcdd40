/* Mk4, second pass: walks a ray again, and deletes the marked blocks on it. */
#include "ref/crater/spiral.h"

REF_STAGE(crater, erase, 256) {
    const crater_slice *job = &args->job;
    const stretch own = stretch_of(job, work);
    for (uint ray = own.begin; ray < own.end; ray++) {
        const crater_voxel heading = heading_of(args, ray);
        for (int step = 0; step < job->radius; step++) {
            const crater_voxel at = voxel_along(job, heading, step);
            if (is_inside(job, at) && lane->marked[word_of(job, at)] & bit_of(at))
                mark(lane->gone, job, at);
        }
    }
}
