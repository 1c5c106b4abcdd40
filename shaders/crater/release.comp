#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/crater/layout.h"

STAGE(crater_release_params, CRATER_RELEASE)
#include "crater/job.glsl"

void main() {
    uint element;
    if (!find_element(element))
        return;
    uint chunk = args.first_chunk + element / CRATER_CHUNK_WORDS;
    uint place = element % CRATER_CHUNK_WORDS;
    int brick = int(place / CRATER_BRICK_WORDS);
    ivec3 at = listed_chunk(lane_chunks[chunk]) +
               ivec3(brick & 1, brick >> 2, brick >> 1 & 1) * CRATER_BRICK_SIDE;
    uint word = brick_of(at) * CRATER_BRICK_WORDS + place % CRATER_BRICK_WORDS;
    uint gone = lane_gone[word] | lane_marked[word];
    lane_outbox[chunk % args.outbox_chunks * CRATER_CHUNK_WORDS + place] = gone & ~lane_told[word];
    lane_gone[word] = gone;
    lane_told[word] = gone;
}
