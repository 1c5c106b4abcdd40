/* Connectivity, first part. Copies the solid voxels around a blast for the flood. Those on the
 * world's floor, and those no nearer to the burst than the job's radius, have support. */
#include "ref/crater/mask.h"

INLINE uint bits_under(int count) {
    return count < GROUND_WORD_BITS ? (1u << most(count, 0)) - 1 : ~0u;
}

INLINE uint anchors_in(const crater_slice *job, crater_voxel at) {
    const int y = at.y - job->burst.y, z = at.z - job->burst.z;
    const int spare = job->radius * job->radius - y * y - z * z;
    if (at.y == 0 || spare <= 0)
        return ~0u;
    const int half_chord = (int)whole_root((uint)(spare - 1)), middle = job->burst.x - at.x;
    return bits_under(middle - half_chord) | ~bits_under(middle + half_chord + 1);
}

REF_STAGE(crater, anchor, 4096) {
    const terrain land = {&args->job, lane->bricks, lane->voxels, lane->gone,
                          .traits = lane->traits};
    for (int round = 0; work.begin == 0 && round < CRATER_FLOOD_ROUNDS; round++)
        lane->spreading[round] = 0;
    for (int word = work.begin; word < work.end; word++) {
        const crater_voxel at = word_start(args, word);
        const uint anchors = anchors_in(&args->job, at);
        for (int copy = 0; copy < CRATER_FLOOD_COPIES; copy++) {
            const int first = (word * CRATER_FLOOD_COPIES + copy) * CRATER_FLOOD_WORDS;
            const uint solid = solid_word(&land, at, copy == 0);
            lane->flood[first] = solid;
            lane->flood[first + 1] = solid & anchors;
        }
    }
}
