#include "crater/job.glsl"

// Of a voxel inside the world.
uint block_at(ivec3 at) {
    uint entry = lane_bricks[brick_of(at)];
    if (entry < CRATER_MIXED)
        return entry & CRATER_BLOCK_MASK;
    uint place = (entry - CRATER_MIXED) * CRATER_BRICK_VOXELS + place_in_brick(at);
    return lane_voxels[place / 2u] >> place % 2u * CRATER_BLOCK_BITS & CRATER_BLOCK_MASK;
}
