/* Moves a piece of debris, along one axis after another. Where its leading side would enter a solid
 * voxel it bounces with a quarter of its speed, and loses half of that along the surface. */
#include "ref/common/ground.h"
#include "systems/crater/mask_layout.h"

/* Rounds toward 0, so that friction brings it to rest whichever way it goes. */
INLINE int halved(int velocity) {
    return velocity < 0 ? -(-velocity >> 1) : velocity >> 1;
}

INLINE bool is_blocked(const crater_fly_lanes *lane, const crater_fly_params *args,
                       const crater_fragment *piece, int axis) {
    int at[3] = {piece->position[0], piece->position[1], piece->position[2]};
    const int velocity = piece->velocity[axis], centre = at[axis] + velocity;
    bool blocked = false;
    for (int lead = 0; lead <= CRATER_DEBRIS_RADIUS; lead += CRATER_DEBRIS_RADIUS) {
        at[axis] = velocity < 0 ? centre - lead : centre + lead;
        blocked |= ground_row(&args->ground, lane->ground_solid, at[0] >> CRATER_DEBRIS_BITS,
                              at[1] >> CRATER_DEBRIS_BITS, at[2] >> CRATER_DEBRIS_BITS, 1) != 0;
    }
    return blocked;
}

INLINE void step(const crater_fly_lanes *lane, const crater_fly_params *args,
                 crater_fragment *piece, int index) {
    const int fallen = piece->velocity[1] - CRATER_DEBRIS_PULL(args->gravity, index);
    piece->velocity[1] = fallen < -CRATER_DEBRIS_FASTEST ? -CRATER_DEBRIS_FASTEST : fallen;
    for (int axis = 0; axis < 3; axis++) {
        if (piece->velocity[axis] == 0)
            continue;
        if (!is_blocked(lane, args, piece, axis)) {
            piece->position[axis] += piece->velocity[axis];
            piece->flown += axis == 1;
            continue;
        }
        for (int other = 0; other < 3; other++)
            piece->velocity[other] = halved(piece->velocity[other]);
        piece->velocity[axis] = -halved(piece->velocity[axis]);
    }
}

REF_STAGE(crater, fly, 1024) {
    for (int slot = work.begin; slot < work.end; slot++) {
        if (!lane->debris[slot].block)
            continue;
        crater_fragment piece = lane->debris[slot];
        for (int i = 0; i < CRATER_DEBRIS_STEPS; i++)
            step(lane, args, &piece, i);
        piece.age++;
        lane->debris[slot] = piece.age < CRATER_DEBRIS_LIFE ? piece : (crater_fragment){0};
    }
}
