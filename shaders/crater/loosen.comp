// Connectivity, last part.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/mask_layout.h"

STAGE(crater_mask_params, CRATER_LOOSEN)
#include "crater/job.glsl"

#include "crater/mask.glsl"

void main() {
    int word = this_element();
    if (word >= element_count || lane_spreading[CRATER_FLOOD_ROUNDS - 1] != 0u)
        return;
    int intact = word * CRATER_FLOOD_COPIES * CRATER_FLOOD_WORDS, now = intact + CRATER_FLOOD_WORDS;
    ivec3 at = word_start(word);
    for (uint loose = lane_flood[intact + 1] & lane_flood[now] & ~lane_flood[now + 1]; loose != 0u;
         loose >>= CRATER_BRICK_SIDE, at.x += CRATER_BRICK_SIDE)
        atomicOr(lane_marked[word_of(at)], (loose & BRICK_ROW) * bit_of(at));
}
