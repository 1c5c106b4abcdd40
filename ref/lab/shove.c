/* An edit moves an object's particles, and sets their velocity or adds to it. */
#include "ref/lab/particle.h"
#include "systems/lab/play_layout.h"

INLINE void shove(const lab_shove_lanes *lane, const lab_shove_params *args, int particle) {
    const int stride = args->stride;
    const vec2 moved =
        sum2(load2(lane->position, stride, particle), (vec2){args->offset_x, args->offset_y});
    store2(lane->position, stride, particle,
           (vec2){clamped(moved.x, LAB_SKIN, args->columns - LAB_SKIN),
                  clamped(moved.y, LAB_SKIN, args->rows - LAB_SKIN)});
    store2(lane->velocity, stride, particle,
           sum2(scaled2(load2(lane->velocity, stride, particle), args->kept),
                (vec2){args->push_x, args->push_y}));
    store2(lane->kick, stride, particle, scaled2(load2(lane->kick, stride, particle), args->kept));
}

REF_STAGE(lab, shove, 8 * PARTICLE_GRAIN) {
    for (int i = work.begin; i < work.end; i++)
        shove(lane, args, args->first + i);
}
