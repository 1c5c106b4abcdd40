/* Removes a chunk's marked blocks, and puts those that the game has not heard of in the outbox. */
#include "ref/crater/terrain.h"

REF_STAGE(crater, release, 16384) {
    const stretch own = stretch_of(&args->job, part);
    for (uint element = own.begin; element < own.end; element++) {
        const uint chunk = args->first_chunk + element / CRATER_CHUNK_WORDS;
        const uint place = element % CRATER_CHUNK_WORDS;
        const int brick = (int)(place / CRATER_BRICK_WORDS);
        crater_voxel at = listed_chunk(lane->chunks[chunk]);
        at.x += (brick & 1) * CRATER_BRICK_SIDE;
        at.z += (brick >> 1 & 1) * CRATER_BRICK_SIDE;
        at.y += (brick >> 2) * CRATER_BRICK_SIDE;
        const uint word =
            brick_of(&args->job, at) * CRATER_BRICK_WORDS + place % CRATER_BRICK_WORDS;
        const uint gone = lane->gone[word] | lane->marked[word];
        lane->outbox[chunk % args->outbox_chunks * CRATER_CHUNK_WORDS + place] =
            gone & ~lane->told[word];
        lane->gone[word] = gone;
        lane->told[word] = gone;
    }
}
