/* Block removal. Removes the marked blocks of one brick of a listed chunk. For a game to find them
 * by, it flips their bits in a mask that goes chunk by chunk, and stamps the chunk. */
#include "ref/crater/terrain.h"

INLINE uint chunk_of(const crater_slice *job, crater_voxel at) {
    const int row =
        (at.y >> CRATER_CHUNK_SHIFT) * (job->bricks.z / 2) + (at.z >> CRATER_CHUNK_SHIFT);
    return (uint)(row * (job->bricks.x / 2) + (at.x >> CRATER_CHUNK_SHIFT));
}

REF_STAGE(crater, release, 4096) {
    const stretch own = stretch_of(&args->job, work);
    for (uint element = own.begin; element < own.end; element++) {
        const uint rank = args->first_chunk + element / CRATER_CHUNK_BRICKS;
        const uint brick = element % CRATER_CHUNK_BRICKS;
        crater_voxel at = listed_chunk(&args->job, lane->chunks[rank]);
        if (!is_inside(&args->job, at))
            continue;
        const uint chunk = chunk_of(&args->job, at);
        if (brick == 0)
            lane->stamps[chunk] = args->stamp + 2 * rank;
        at.x += (int)(brick & 1) * CRATER_BRICK_SIDE;
        at.z += (int)(brick >> 1 & 1) * CRATER_BRICK_SIDE;
        at.y += (int)(brick >> 2) * CRATER_BRICK_SIDE;
        const uint in_world = brick_of(&args->job, at) * CRATER_BRICK_WORDS;
        const uint in_chunk = chunk * CRATER_CHUNK_WORDS + brick * CRATER_BRICK_WORDS;
        for (uint i = 0; i < CRATER_BRICK_WORDS; i++) {
            const uint marked = lane->marked[in_world + i];
            if (!marked) /* a page that is never written takes no memory */
                continue;
            lane->gone[in_world + i] |= marked;
            lane->flipped[in_chunk + i] ^= marked;
            lane->marked[in_world + i] = 0;
        }
    }
}
