/* Moves particles in a world with no terrain. */
#include "ref/lab/motion.h"

INLINE void move(const lab_move_lanes *lane, const lab_params *args, int particle) {
    const motion start = LOAD_MOTION(lane, args, particle);
    const motion moved = {sum2(start.position, stride_of(args, start)), start.velocity, start.kick};
    const motion end =
        handed_over(args, stopped_at_edges(args, moved), fill_at(lane->grid, args, start.position));
    STORE_MOTION(lane, args, particle, end);
}

REF_STAGE(lab, move, PARTICLE_GRAIN) {
    SIMD
    for (int particle = work.begin; particle < work.end; particle++)
        move(lane, args, particle);
}
