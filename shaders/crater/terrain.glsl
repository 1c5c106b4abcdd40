#include "crater/job.glsl"

// Of a voxel inside the world, as earlier blasts have left it.
uint block_at(ivec3 at) {
    uint entry = lane_bricks[brick_of(at)];
    if ((lane_gone[word_of(at)] & bit_of(at)) != 0u)
        return 0u;
    if (entry < CRATER_MIXED)
        return entry;
    uint place = (entry & ~CRATER_MIXED) * CRATER_BRICK_VOXELS + place_in_brick(at);
    return lane_voxels[place / 2u] >> place % 2u * CRATER_BLOCK_BITS & CRATER_BLOCK_MASK;
}
