/* Grid update. Turns each node's momentum into velocity, adds gravity, and stops what presses into
 * a wall. */
#include "ref/common/atomics.h"
#include "ref/lab/particle.h"

/* What is left along a wall after Coulomb friction. With no normal, nothing is. */
INLINE vec2 slid(vec2 velocity, vec2 normal, float friction) {
    const vec2 tangent = {-normal.y, normal.x};
    const float along = dot2(velocity, tangent),
                grip = friction * magnitude(dot2(velocity, normal));
    return scaled2(tangent, along - clamped(along, -grip, grip));
}

INLINE float held(float speed, int crowded) {
    return pick(crowded, clamped(speed, -LAB_CROWDED_SPEED, LAB_CROWDED_SPEED), speed);
}

INLINE int accelerate(const lab_accelerate_lanes *lane, const lab_params *args, int node) {
    const int first = LAB_SUMS * node, mass = lane->grid[first + LAB_MASS];
    const vec2 momentum = {(float)lane->grid[first + LAB_MOMENTUM_X],
                           (float)lane->grid[first + LAB_MOMENTUM_Y]};
    const int crowded = (uint)mass > LAB_MASS_LIMIT;
    const float load = pick(mass < 0, LAB_WRAPPED_MASS, greater((float)mass, 1.0f));
    const vec2 mean = scaled2(momentum, LAB_SPEED_PER_RATIO * reciprocal(load));
    const vec2 falling = {held(mean.x, crowded) + args->gravity_x,
                          held(mean.y, crowded) + args->gravity_y};

    const vec2 normal = load2(lane->walls, args->node_stride, node);
    const float sides = lane->walls[LAB_WALL_SIDES * args->node_stride + node];
    const int stopped =
        (sides == LAB_TWO_SIDED) | ((sides == LAB_ONE_SIDED) & (dot2(falling, normal) < 0.0f));
    const vec2 sliding = slid(falling, normal, args->friction);
    const int x = 2 * node;
    lane->flow[x] = canonical(pick(stopped, sliding.x, falling.x));
    lane->flow[x + 1] = canonical(pick(stopped, sliding.y, falling.y));
    return crowded;
}

REF_STAGE(lab, accelerate, 8192) {
    int crowded = 0;
    SIMD_OR(crowded)
    for (int node = work.begin; node < work.end; node++)
        crowded |= accelerate(lane, args, node);
    if (crowded)
        report_fault(lane->faults, args->mass_fault, work.substep);
}
