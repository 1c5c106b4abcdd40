/* Connectivity, last part. Marks the blocks that have no support, and would have it but for what
 * has been destroyed. A flood that has not come to rest proves nothing, and marks none. */
#include "ref/crater/mask.h"

REF_STAGE(crater, loosen, 16384) {
    if (lane->spreading[CRATER_FLOOD_ROUNDS - 1])
        return;
    for (int word = work.begin; word < work.end; word++) {
        const int intact = word * CRATER_FLOOD_COPIES * CRATER_FLOOD_WORDS,
                  now = intact + CRATER_FLOOD_WORDS;
        crater_voxel at = word_start(args, word);
        for (uint loose = lane->flood[intact + 1] & lane->flood[now] & ~lane->flood[now + 1]; loose;
             loose >>= CRATER_BRICK_SIDE, at.x += CRATER_BRICK_SIDE)
            atomic_or(&lane->marked[word_of(&args->job, at)], (loose & BRICK_ROW) * bit_of(at));
    }
}
