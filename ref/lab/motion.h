/* What moving a particle takes, with terrain or without. */
#ifndef REF_LAB_MOTION_H
#define REF_LAB_MOTION_H

#include "ref/lab/particle.h"

/* The kick is a velocity that the grid never sees: scattered, kicks in all directions cancel. */
typedef struct {
    vec2 position, velocity, kick;
} motion;

INLINE vec2 stride_of(const lab_params *args, motion now) {
    return scaled2(sum2(now.velocity, now.kick), args->cells_per_speed);
}

/* The world's edges stop a particle, along the axis that it crossed. */
INLINE motion stopped_at_edges(const lab_params *args, motion now) {
    const vec2 inside = confined(args, now.position);
    const int free_x = inside.x == now.position.x, free_y = inside.y == now.position.y;
    return (motion){inside,
                    {pick(free_x, now.velocity.x, 0.0f), pick(free_y, now.velocity.y, 0.0f)},
                    {pick(free_x, now.kick.x, 0.0f), pick(free_y, now.kick.y, 0.0f)}};
}

/* How full of unvented material the nearest node is. */
INLINE float fill_at(const int *grid, const lab_params *args, vec2 position) {
    const int node = (int)(position.y + 1.5f) * args->node_pitch + (int)(position.x + 1.5f);
    return saturated((float)grid[LAB_SUMS * node + LAB_UNVENTED_MASS] * LAB_FILL_PER_MASS);
}

/* A kick fades, and inside unvented material turns into ordinary velocity, which pushes on it. */
INLINE motion handed_over(const lab_params *args, motion now, float fill) {
    const vec2 handed = scaled2(now.kick, args->kick_transfer * fill);
    return (motion){now.position, sum2(now.velocity, handed),
                    scaled2(difference2(now.kick, handed), args->kick_kept)};
}

#define LOAD_MOTION(lane, args, particle)                                  \
    (motion) {                                                             \
        confined(args, load2((lane)->position, (args)->stride, particle)), \
            load2((lane)->velocity, (args)->stride, particle),             \
            load2((lane)->kick, (args)->stride, particle)                  \
    }

#define STORE_MOTION(lane, args, particle, now)                          \
    (store2((lane)->position, (args)->stride, particle, (now).position), \
     store2((lane)->velocity, (args)->stride, particle, (now).velocity), \
     store2((lane)->kick, (args)->stride, particle, (now).kick))

#endif
