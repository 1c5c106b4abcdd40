// What moving a particle takes, with terrain or without: the twin of ref/lab/motion.h.
#include "lab/particle.glsl"

struct motion {
    vec2 position, velocity, kick;
};

vec2 stride_of(motion now) {
    return (now.velocity + now.kick) * args.cells_per_speed;
}

motion stopped_at_edges(motion now) {
    vec2 inside = confined(args, now.position);
    bool free_x = inside.x == now.position.x, free_y = inside.y == now.position.y;
    return motion(inside, vec2(free_x ? now.velocity.x : 0.0, free_y ? now.velocity.y : 0.0),
                  vec2(free_x ? now.kick.x : 0.0, free_y ? now.kick.y : 0.0));
}

float fill_at(vec2 position) {
    int node = int(position.y + 1.5) * args.node_pitch + int(position.x + 1.5);
    return saturated(float(lane_grid[LAB_SUMS * node + LAB_UNVENTED_MASS]) * LAB_FILL_PER_MASS);
}

motion handed_over(motion now, float fill) {
    vec2 handed = now.kick * (args.kick_transfer * fill);
    return motion(now.position, now.velocity + handed, (now.kick - handed) * args.kick_kept);
}

motion load_motion(int particle) {
    return motion(confined(args, LOAD2(lane_position, args.stride, particle)),
                  LOAD2(lane_velocity, args.stride, particle),
                  LOAD2(lane_kick, args.stride, particle));
}

void store_motion(int particle, motion now) {
    STORE2(lane_position, args.stride, particle, now.position);
    STORE2(lane_velocity, args.stride, particle, now.velocity);
    STORE2(lane_kick, args.stride, particle, now.kick);
}
