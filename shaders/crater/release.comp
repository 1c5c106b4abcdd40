// Block removal.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/layout.h"

STAGE(crater_release_params, CRATER_RELEASE)
#include "crater/job.glsl"

uint chunk_of(ivec3 at) {
    ivec3 chunk = at >> CRATER_CHUNK_SHIFT, chunks = vector_of(args.job.bricks) >> 1;
    return uint((chunk.y * chunks.z + chunk.z) * chunks.x + chunk.x);
}

void main() {
    uint element;
    if (!find_element(element))
        return;
    uint rank = args.first_chunk + element / CRATER_CHUNK_BRICKS;
    uint brick = element % CRATER_CHUNK_BRICKS;
    ivec3 at = listed_chunk(lane_chunks[rank]);
    if (!is_inside(at))
        return;
    uint chunk = chunk_of(at);
    if (brick == 0u)
        lane_stamps[chunk] = args.stamp + 2u * rank;
    at += ivec3(brick & 1u, brick >> 2, brick >> 1 & 1u) * CRATER_BRICK_SIDE;
    uint in_world = brick_of(at) * CRATER_BRICK_WORDS;
    uint in_chunk = chunk * CRATER_CHUNK_WORDS + brick * CRATER_BRICK_WORDS;
    for (uint i = 0u; i < CRATER_BRICK_WORDS; i++) {
        uint marked = lane_marked[in_world + i];
        lane_gone[in_world + i] |= marked;
        lane_flipped[in_chunk + i] ^= marked;
        lane_marked[in_world + i] = 0u;
    }
}
