#include "crater/job.glsl"

// Of a voxel inside the world, even if it has been destroyed.
uint placed_block(ivec3 at) {
    uint entry = lane_bricks[brick_of(at)];
    if (entry < CRATER_MIXED)
        return entry;
    uint place = (entry & ~CRATER_MIXED) * CRATER_BRICK_VOXELS + place_in_brick(at);
    return lane_voxels[place / 2u] >> place % 2u * CRATER_BLOCK_BITS & CRATER_BLOCK_MASK;
}
