/* Blast on particles. A blast, or a heating, reaches the particles. It brings each up to a
 * temperature and an outward speed, so that many blasts at once are no stronger than the strongest.
 */
#include "ref/lab/particle.h"

INLINE void strike(const lab_strike_lanes *lane, const lab_strike_params *args, int particle) {
    const lab_blast_disc reach = args->reach;
    const vec2 offset =
        difference2(load2(lane->position, args->stride, particle), (vec2){reach.x, reach.y});
    const float squared = dot2(offset, offset);
    if (squared >= reach.squared_radius)
        return;
    const float nearness = 1.0f - squared * reach.inverse_squared_radius;
    lane->temperature[particle] =
        greater(lane->temperature[particle], reach.temperature + reach.rise * nearness);

    const vec2 outward = unit2(offset), velocity = load2(lane->velocity, args->stride, particle);
    const float speed = reach.speed * nearness;
    const float push = clamped(speed - dot2(velocity, outward), 0.0f, speed);
    store2(lane->velocity, args->stride, particle, sum2(velocity, scaled2(outward, push)));
}

REF_STAGE(lab, strike, 8 * PARTICLE_GRAIN) {
    FOR_EACH_RUN (run, lane, work)
        for (int i = 0; i < run.count; i++)
            strike(lane, args, run.first + i);
}
