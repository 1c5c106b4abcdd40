// Makes debris of the voxel that has claimed a slot.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/mask_layout.h"

STAGE(crater_mask_params, CRATER_LAUNCH)
#include "crater/placed.glsl"

int thrown(int speed, int offset, int distance, uint bits) {
    int along = speed * max(offset, -offset) / distance;
    int velocity = (offset < 0 ? -along : along) + int(bits % uint(speed / 4 + 1)) - speed / 8;
    return max(min(velocity, CRATER_DEBRIS_FASTEST), -CRATER_DEBRIS_FASTEST);
}

void main() {
    int slot = this_element();
    if (slot >= element_count || lane_claims[slot] == 0u)
        return;
    uint number = lane_claims[slot];
    lane_claims[slot] = 0u;
    int row = int(number - 1u) / args.job.size.x;
    ivec3 at =
        ivec3(int(number - 1u) % args.job.size.x, row / args.job.size.z, row % args.job.size.z);
    ivec3 offset = at - vector_of(args.job.burst);
    int distance =
        int(whole_root(uint(offset.x * offset.x + offset.y * offset.y + offset.z * offset.z))) + 1;
    offset.y = max(offset.y, -offset.y) + 1;
    int fastest = args.speed * args.job.radius / (args.job.radius + distance);
    int speed = fastest - int(random_bits(args.seed, number, 1u) % uint(fastest / 2 + 1));
    for (int axis = 0; axis < 3; axis++) {
        lane_debris[slot].position[axis] = (2 * at[axis] + 1) << (CRATER_DEBRIS_BITS - 1);
        lane_debris[slot].velocity[axis] =
            thrown(speed, offset[axis], distance, random_bits(args.seed, number, 2u + uint(axis)));
    }
    lane_debris[slot].block = placed_block(at);
    lane_debris[slot].age = 0;
    lane_debris[slot].flown = 0;
}
