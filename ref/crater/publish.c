/* Brings a word of the mask of solid voxels up to date. Each voxel that it loses claims a slot of
 * debris by a hash, and of several the one with the highest number has it. */
#include "ref/common/random.h"
#include "ref/crater/mask.h"

REF_STAGE(crater, publish, 4096) {
    const crater_slice *job = &args->job;
    const terrain land = {job, lane->bricks, lane->voxels, lane->gone, .traits = lane->traits};
    for (int element = work.begin; element < work.end; element++) {
        const crater_voxel at = word_start(args, element);
        const int row = at.y * job->size.z + at.z;
        const int word = row * GROUND_PITCH(job->size.x) + (at.x >> GROUND_WORD_SHIFT);
        const uint before = lane->ground_solid[word], now = solid_word(&land, at, false);
        if (now == before)
            continue;
        lane->ground_solid[word] = now;
        atomic_add(lane->ground_version, 1u);
        uint number = (uint)(row * job->size.x + at.x) + 1;
        for (uint lost = args->debris ? before & ~now : 0; lost; lost >>= 1, number++)
            if (lost & 1)
                atomic_max(&lane->claims[random_bits(args->seed, number, 0) % args->debris],
                           number);
    }
}
