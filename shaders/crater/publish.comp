// Brings a word of the mask of solid voxels up to date.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/mask_layout.h"

STAGE(crater_mask_params, CRATER_PUBLISH)
#include "crater/solid.glsl"

void main() {
    if (this_element() >= element_count)
        return;
    ivec3 at = word_start(this_element());
    int row = at.y * args.job.size.z + at.z;
    int word = row * GROUND_PITCH(args.job.size.x) + (at.x >> GROUND_WORD_SHIFT);
    uint before = lane_ground_solid[word], now = solid_word(at, false);
    if (now == before)
        return;
    lane_ground_solid[word] = now;
    atomicAdd(lane_ground_version[0], 1u);
    uint number = uint(row * args.job.size.x + at.x) + 1u;
    for (uint lost = args.debris != 0u ? before & ~now : 0u; lost != 0u; lost >>= 1, number++)
        if ((lost & 1u) != 0u)
            atomicMax(lane_claims[random_bits(args.seed, number, 0u) % args.debris], number);
}
