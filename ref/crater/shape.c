/* Mk0 to Mk3: marks one column of a ball whose lower half may be flattened, from the top down. */
#include "ref/common/random.h"
#include "ref/crater/terrain.h"

INLINE int height_over_burst(const crater_shape_params *args, crater_voxel at, int aside_squared) {
    const uint column = (uint)(at.z * args->job.size.x + at.x);
    const int radius =
        args->job.radius - (int)(random_bits(args->seed, column, 0) % (args->raggedness + 1));
    return (int)whole_root((uint)most(radius * radius - aside_squared - 1, 0));
}

INLINE int depth_under_burst(const crater_shape_params *args, uint air, uint half_chord_squared) {
    const uint depth = (uint)least((int)(args->depth + args->deepening * air),
                                   (int)CRATER_TENTHS * args->job.radius);
    const uint hundredths = CRATER_TENTHS * CRATER_TENTHS;
    return (int)(whole_root(half_chord_squared * hundredths - 1) * depth /
                 (hundredths * (uint)args->job.radius));
}

INLINE void mark_column(const crater_shape_lanes *lane, const crater_shape_params *args,
                        crater_voxel at) {
    const crater_slice *job = &args->job;
    const terrain land = {job, lane->bricks, lane->voxels, lane->gone, .traits = lane->traits};
    const int x = at.x - job->burst.x, z = at.z - job->burst.z, aside_squared = x * x + z * z;
    const int half_chord_squared = job->radius * job->radius - aside_squared;
    if (half_chord_squared <= 0 || !is_inside(job, at))
        return;
    const int top = job->burst.y + height_over_burst(args, at, aside_squared);
    const int bottom =
        job->burst.y - depth_under_burst(args, lane->rays[0], (uint)half_chord_squared);
    int sheltered = 0;
    for (at.y = least(top, job->size.y - 1); at.y >= most(bottom, 0); at.y--) {
        const uint block = block_at(&land, at);
        if (land.traits[block] & args->resistant)
            sheltered = args->spared;
        else if (sheltered > 0)
            sheltered--;
        else if (block)
            mark(lane->marked, job, at);
    }
}

REF_STAGE(crater, shape, 256) {
    const stretch own = stretch_of(&args->job, work);
    for (uint column = own.begin; column < own.end; column++) {
        crater_voxel at = listed_chunk(
            &args->job, lane->columns[args->first_column + column / CRATER_CHUNK_COLUMNS]);
        at.y = 0;
        at.x += (int)(column % CRATER_CHUNK_COLUMNS) % CRATER_CHUNK_SIDE;
        at.z += (int)(column % CRATER_CHUNK_COLUMNS) / CRATER_CHUNK_SIDE;
        mark_column(lane, args, at);
    }
}
