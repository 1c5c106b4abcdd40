/* Moves particles among terrain, in steps too short to cross a wall. No step may end within the
 * skin, so a particle that starts outside the terrain stays outside. */
#include "ref/lab/motion.h"

typedef struct {
    float distance;
    vec2 slope;
} clearance;

INLINE clearance clearance_at(const float *distance, int pitch, vec2 position) {
    const int x = (int)position.x, y = (int)position.y, node = (y + 1) * pitch + x + 1;
    const float right = position.x - (float)x, up = position.y - (float)y;
    const float lower_slope = distance[node + 1] - distance[node];
    const float upper_slope = distance[node + pitch + 1] - distance[node + pitch];
    const float lower = distance[node] + lower_slope * right;
    const float upper = distance[node + pitch] + upper_slope * right;
    return (clearance){lerp(lower, upper, up), {lerp(lower_slope, upper_slope, up), upper - lower}};
}

INLINE vec2 deflected(vec2 velocity, vec2 normal) {
    return difference2(velocity, scaled2(normal, lesser(dot2(velocity, normal), 0.0f)));
}

/* Takes a share of the substep's stride, if that ends clear of the terrain. */
INLINE bool try_step(const float *distance, const lab_params *args, motion *now, float portion) {
    const motion moved = {sum2(now->position, scaled2(stride_of(args, *now), portion)),
                          now->velocity, now->kick};
    const motion end = stopped_at_edges(args, moved);
    if (clearance_at(distance, args->node_pitch, end.position).distance < LAB_SKIN)
        return false;
    *now = end;
    return true;
}

INLINE motion swept(const float *distance, const lab_params *args, motion now) {
    /* Deflection lengthens neither part, so this bounds every later stride too. */
    const float speed = (magnitude(now.velocity.x) + magnitude(now.velocity.y)) +
                        (magnitude(now.kick.x) + magnitude(now.kick.y));
    const float wanted = speed * args->cells_per_speed * LAB_STEPS_PER_CELL;
    const int steps = (int)lesser(wanted, LAB_LONGEST_SWEEP) + 1;
    const float portion = steps == 1 ? 1.0f : reciprocal(greater(wanted, (float)steps));
    for (int taken = 0; taken < steps; taken++) {
        if (try_step(distance, args, &now, portion))
            continue;
        const vec2 normal = unit2(clearance_at(distance, args->node_pitch, now.position).slope);
        now.velocity = deflected(now.velocity, normal);
        now.kick = deflected(now.kick, normal);
        if (!try_step(distance, args, &now, portion))
            break;
    }
    return now;
}

REF_STAGE(lab, sweep, PARTICLE_GRAIN / 2) {
    for (int particle = part.begin; particle < part.end; particle++) {
        const motion start = LOAD_MOTION(lane, args, particle);
        const motion end = handed_over(args, swept(lane->distance, args, start),
                                       fill_at(lane->grid, args, start.position));
        STORE_MOTION(lane, args, particle, end);
    }
}
