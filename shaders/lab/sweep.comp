// Swept collision.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_params, LAB_SWEEP)

#include "lab/motion.glsl"

struct clearance {
    float distance;
    vec2 slope;
};

clearance clearance_at(vec2 position) {
    int x = int(position.x), y = int(position.y), pitch = args.node_pitch,
        node = (y + 1) * pitch + x + 1;
    float right = position.x - float(x), up = position.y - float(y);
    float lower_slope = lane_distance[node + 1] - lane_distance[node];
    float upper_slope = lane_distance[node + pitch + 1] - lane_distance[node + pitch];
    float lower = lane_distance[node] + lower_slope * right;
    float upper = lane_distance[node + pitch] + upper_slope * right;
    return clearance(lerp(lower, upper, up),
                     vec2(lerp(lower_slope, upper_slope, up), upper - lower));
}

vec2 deflected(vec2 velocity, vec2 normal) {
    return velocity - normal * lesser(dot2(velocity, normal), 0.0);
}

// Takes a share of the substep's stride, if that ends clear of the terrain.
bool try_step(inout motion now, float portion) {
    motion end =
        stopped_at_edges(motion(now.position + stride_of(now) * portion, now.velocity, now.kick));
    if (clearance_at(end.position).distance < LAB_SKIN)
        return false;
    now = end;
    return true;
}

// Room that is kept for a later object lies in the world's corner, and stays there.
bool is_placed(vec2 position) {
    return position.x > LAB_SKIN || position.y > LAB_SKIN;
}

// A particle that a command has put into terrain, or terrain over, makes for the surface. It
// takes no step that gains nothing, or it would hop to and fro for ever in the middle of a wall.
motion surfacing(vec2 position, clearance here) {
    vec2 next = confined(args, position + unit2(here.slope) * LAB_SURFACING);
    bool gains = clearance_at(next).distance > here.distance;
    return motion(gains ? next : position, vec2(0.0), vec2(0.0));
}

motion swept(motion now) {
    float speed = (magnitude(now.velocity.x) + magnitude(now.velocity.y)) +
                  (magnitude(now.kick.x) + magnitude(now.kick.y));
    float wanted = speed * args.cells_per_speed * LAB_STEPS_PER_CELL;
    int steps = int(lesser(wanted, LAB_LONGEST_SWEEP)) + 1;
    float portion = steps == 1 ? 1.0 : reciprocal(greater(wanted, float(steps)));
    for (int taken = 0; taken < steps; taken++) {
        if (try_step(now, portion))
            continue;
        clearance here = clearance_at(now.position);
        if (here.distance < LAB_BURIED && is_placed(now.position))
            return surfacing(now.position, here);
        vec2 normal = unit2(here.slope);
        now.velocity = deflected(now.velocity, normal);
        now.kick = deflected(now.kick, normal);
        if (!try_step(now, portion))
            break;
    }
    return now;
}

void main() {
    int particle = this_element();
    if (particle >= element_count)
        return;
    motion start = load_motion(particle);
    store_motion(particle, handed_over(swept(start), fill_at(start.position)));
}
