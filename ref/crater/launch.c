/* Makes debris of the voxel that has claimed a slot. It flies upward and away from the burst, and
 * more slowly the further out it was. */
#include "ref/common/random.h"
#include "ref/crater/mask.h"

/* One component of a speed along the way out, give or take an eighth of that speed. */
INLINE int thrown(int speed, int offset, int distance, uint bits) {
    const int along = speed * most(offset, -offset) / distance;
    const int velocity =
        (offset < 0 ? -along : along) + (int)(bits % (uint)(speed / 4 + 1)) - speed / 8;
    return most(least(velocity, CRATER_DEBRIS_FASTEST), -CRATER_DEBRIS_FASTEST);
}

REF_STAGE(crater, launch, 4096) {
    const crater_slice *job = &args->job;
    const terrain land = {job, lane->bricks, .voxels = lane->voxels};
    for (int slot = work.begin; slot < work.end; slot++) {
        const uint number = lane->claims[slot];
        if (!number)
            continue;
        lane->claims[slot] = 0;
        const int row = (int)(number - 1) / job->size.x;
        const int at[3] = {(int)(number - 1) % job->size.x, row / job->size.z, row % job->size.z};
        const int x = at[0] - job->burst.x, y = at[1] - job->burst.y, z = at[2] - job->burst.z;
        const int offset[3] = {x, most(y, -y) + 1, z};
        const int distance = (int)whole_root((uint)(x * x + y * y + z * z)) + 1;
        const int fastest = args->speed * job->radius / (job->radius + distance);
        const int speed =
            fastest - (int)(random_bits(args->seed, number, 1) % (uint)(fastest / 2 + 1));
        crater_fragment made = {.block = placed_block(&land, (crater_voxel){at[0], at[1], at[2]})};
        for (int axis = 0; axis < 3; axis++) {
            made.position[axis] = (2 * at[axis] + 1) << (CRATER_DEBRIS_BITS - 1);
            made.velocity[axis] = thrown(speed, offset[axis], distance,
                                         random_bits(args->seed, number, 2 + (uint)axis));
        }
        lane->debris[slot] = made;
    }
}
