/* Burst height. Mk3: counts the voxels of air under the burst, as far as it reaches. There is one
 * element. */
#include "ref/crater/terrain.h"

REF_STAGE(crater, sound, 1) {
    (void)work;
    const terrain land = {&args->job, lane->bricks, lane->voxels, .gone = lane->gone};
    int height = 0;
    for (crater_voxel at = args->job.burst; height + 1 < args->job.radius; height++) {
        at.y--;
        if (is_inside(&args->job, at) && block_at(&land, at))
            break;
    }
    lane->rays[0] = (uint)height;
}
