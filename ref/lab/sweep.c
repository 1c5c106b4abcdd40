/* Swept collision. Moves particles among terrain, in steps too short to cross a wall. No step may
 * end within the skin, so a particle that starts outside the terrain stays outside. */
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

INLINE motion stepped(const lab_params *args, motion now, float portion) {
    const motion moved = {sum2(now.position, scaled2(stride_of(args, now), portion)), now.velocity,
                          now.kick};
    return stopped_at_edges(args, moved);
}

INLINE int is_blocked(const float *distance, const lab_params *args, vec2 position) {
    return clearance_at(distance, args->node_pitch, position).distance < LAB_SKIN;
}

/* Takes a share of the substep's stride, if that ends clear of the terrain. */
INLINE bool try_step(const float *distance, const lab_params *args, motion *now, float portion) {
    const motion end = stepped(args, *now, portion);
    if (is_blocked(distance, args, end.position))
        return false;
    *now = end;
    return true;
}

/* Deflection lengthens neither part of the motion, so this bounds every later stride too. */
INLINE float steps_wanted(const lab_params *args, motion now) {
    const float speed = (magnitude(now.velocity.x) + magnitude(now.velocity.y)) +
                        (magnitude(now.kick.x) + magnitude(now.kick.y));
    return speed * args->cells_per_speed * LAB_STEPS_PER_CELL;
}

/* Room that is kept for a later object lies in the world's corner, and stays there. */
INLINE bool is_placed(vec2 position) {
    return position.x > LAB_SKIN || position.y > LAB_SKIN;
}

/* A particle that a command has put into terrain, or terrain over, makes for the surface. It
 * takes no step that gains nothing, or it would hop to and fro for ever in the middle of a wall. */
INLINE motion surfacing(const float *distance, const lab_params *args, vec2 position,
                        clearance here) {
    const vec2 next = confined(args, sum2(position, scaled2(unit2(here.slope), LAB_SURFACING)));
    const bool gains = clearance_at(distance, args->node_pitch, next).distance > here.distance;
    return (motion){gains ? next : position, {0.0f, 0.0f}, {0.0f, 0.0f}};
}

INLINE motion swept(const float *distance, const lab_params *args, motion now) {
    const float wanted = steps_wanted(args, now);
    const int steps = (int)lesser(wanted, LAB_LONGEST_SWEEP) + 1;
    const float portion = steps == 1 ? 1.0f : reciprocal(greater(wanted, (float)steps));
    for (int taken = 0; taken < steps; taken++) {
        if (try_step(distance, args, &now, portion))
            continue;
        const clearance here = clearance_at(distance, args->node_pitch, now.position);
        if (here.distance < LAB_BURIED && is_placed(now.position))
            return surfacing(distance, args, now.position, here);
        const vec2 normal = unit2(here.slope);
        now.velocity = deflected(now.velocity, normal);
        now.kick = deflected(now.kick, normal);
        if (!try_step(distance, args, &now, portion))
            break;
    }
    return now;
}

INLINE vec2 pick2(int condition, vec2 if_true, vec2 if_false) {
    return (vec2){pick(condition, if_true.x, if_false.x), pick(condition, if_true.y, if_false.y)};
}

/* Most particles need one step and meet nothing, which takes no branch. Any other is left as it
 * was, and 0 returned. */
INLINE int move_freely(const lab_sweep_lanes *lane, const lab_params *args, int particle) {
    const motion start = LOAD_MOTION(lane, args, particle), moved = stepped(args, start, 1.0f);
    const int done =
        (steps_wanted(args, start) < 1.0f) & (int)!is_blocked(lane->distance, args, moved.position);
    const motion end = handed_over(args, moved, fill_at(lane->grid, args, start.position));
    const motion kept = {pick2(done, end.position, start.position),
                         pick2(done, end.velocity, start.velocity),
                         pick2(done, end.kick, start.kick)};
    STORE_MOTION(lane, args, particle, kept);
    return done;
}

INLINE void sweep(const lab_sweep_lanes *lane, const lab_params *args, int particle) {
    const motion start = LOAD_MOTION(lane, args, particle);
    const motion end = handed_over(args, swept(lane->distance, args, start),
                                   fill_at(lane->grid, args, start.position));
    STORE_MOTION(lane, args, particle, end);
}

REF_STAGE(lab, sweep, PARTICLE_GRAIN) {
    for (int first = work.begin; first < work.end; first += RUN) {
        const int count = work.end - first < RUN ? work.end - first : RUN;
        int done[RUN];
        SIMD
        for (int i = 0; i < count; i++)
            done[i] = move_freely(lane, args, first + i);
        for (int i = 0; i < count; i++)
            if (!done[i])
                sweep(lane, args, first + i);
    }
}
