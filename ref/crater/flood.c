/* Connectivity, second part: a flood fill by sweeps. An element carries support along one line of
 * words, there and back. A round sweeps each axis once, and only if the round before found more. */
#include "ref/crater/mask.h"

/* Spreads bits along the runs of solid ones that they are in, by doubling (Kogge and Stone). */
INLINE uint filled(uint solid, uint held) {
    uint up = solid, down = solid;
    for (int shift = 1; shift < GROUND_WORD_BITS; shift *= 2) {
        held |= (up & held << shift) | (down & held >> shift);
        up &= up << shift;
        down &= down >> shift;
    }
    return held;
}

/* True if it reaches anything new. */
INLINE bool sweep(uint *flood, int at, int stride, int length, bool along_x) {
    bool spread = false;
    uint carried = 0;
    for (int i = 0; i < length; i++, at += stride) {
        const uint solid = flood[at], before = flood[at + 1];
        const uint held = before == solid ? before : filled(solid, before | (carried & solid));
        spread |= held != before;
        flood[at + 1] = held;
        carried = !along_x     ? held
                  : stride > 0 ? held >> (GROUND_WORD_BITS - 1)
                               : held << (GROUND_WORD_BITS - 1);
    }
    return spread;
}

REF_STAGE(crater, flood, 512) {
    if (args->round > 0 && !lane->spreading[args->round - 1])
        return;
    const crater_voxel extent = args->extent;
    const int length = args->axis == 0 ? extent.x : args->axis == 1 ? extent.y : extent.z;
    const int apart = args->axis == 0 ? 1 : args->axis == 1 ? extent.x * extent.z : extent.x;
    const int stride = apart * CRATER_FLOOD_COPIES * CRATER_FLOOD_WORDS;
    bool spread = false;
    for (int element = work.begin; element < work.end; element++) {
        const int line = element / CRATER_FLOOD_COPIES;
        const int word = line / apart * apart * length + line % apart;
        const int first =
            (word * CRATER_FLOOD_COPIES + element % CRATER_FLOOD_COPIES) * CRATER_FLOOD_WORDS;
        spread |= sweep(lane->flood, first, stride, length, args->axis == 0);
        spread |=
            sweep(lane->flood, first + (length - 1) * stride, -stride, length, args->axis == 0);
    }
    if (spread)
        atomic_or(&lane->spreading[args->round], 1u);
}
