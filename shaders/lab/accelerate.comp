// Grid update.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/lab/layout.h"

STAGE(lab_params, LAB_ACCELERATE)

// What is left along a wall after Coulomb friction. With no normal, nothing is.
vec2 slid(vec2 velocity, vec2 normal, float friction) {
    vec2 tangent = vec2(-normal.y, normal.x);
    float along = dot2(velocity, tangent), grip = friction * magnitude(dot2(velocity, normal));
    return tangent * (along - clamped(along, -grip, grip));
}

void main() {
    int node = this_element();
    if (node >= element_count)
        return;
    int first = LAB_SUMS * node, mass = lane_grid[first + LAB_MASS];
    vec2 momentum = vec2(lane_grid[first + LAB_MOMENTUM_X], lane_grid[first + LAB_MOMENTUM_Y]);
    bool crowded = uint(mass) > LAB_MASS_LIMIT;
    float load = mass < 0 ? LAB_WRAPPED_MASS : greater(float(mass), 1.0);
    vec2 velocity = momentum * (LAB_SPEED_PER_RATIO * reciprocal(load));
    if (crowded)
        velocity = vec2(clamped(velocity.x, -LAB_CROWDED_SPEED, LAB_CROWDED_SPEED),
                        clamped(velocity.y, -LAB_CROWDED_SPEED, LAB_CROWDED_SPEED));
    velocity += vec2(args.gravity_x, args.gravity_y);

    float sides = lane_walls[LAB_WALL_SIDES * args.node_stride + node];
    if (sides != 0.0) {
        vec2 normal = LOAD2(lane_walls, args.node_stride, node);
        if (sides == LAB_TWO_SIDED || dot2(velocity, normal) < 0.0)
            velocity = slid(velocity, normal, args.friction);
    }
    lane_flow[2 * node] = canonical(velocity.x);
    lane_flow[2 * node + 1] = canonical(velocity.y);
    if (crowded)
        REPORT_FAULT(args.mass_fault);
}
