// Stores each awake body's new state, and counts how long it has been calm.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_FINISH)

#include "bodies/motion.glsl"

bool is_calm(bodies_mover mover, screw moving) {
    if (mover.inverse_mass <= 0.0)
        return dot6(moving, moving) < SMALLEST_ROOTED;
    float speed = root(square3(moving.linear)) + root(square3(moving.angular)) * mover.reach;
    float moved = root(square3(mover.shift)) + root(square3(mover.turn)) * mover.reach;
    return greater(speed * args.step, moved) < BODIES_CALM * args.step;
}

void main() {
    int index = this_element();
    if (index >= int(lane_awake_extent[0].count))
        return;
    int body = int(lane_awake_list[index].element);
    bodies_mover mover = lane_movers[body];
    frame after = pose_on(path(LOAD_FRAME(lane_pose, args.stride, body), lane_traits[body].centre,
                               mover.shift, mover.turn),
                          1.0);
    screw placed = {within3(after.position, vec3(BODIES_EDGE)), after.rotation.axis};
    STORE_SCREW(lane_pose, args.stride, body, placed);
    lane_pose[(BODIES_POSE_PLANES - 1) * args.stride + body] = canonical(after.rotation.w);
    screw moving = restricted(screw(mover.velocity, mover.spin), mover.locks);
    STORE_SCREW(lane_motion, args.stride, body, moving);
    STORE_SCREW(lane_force, args.stride, body, ZERO6);
    lane_calm[body] = is_calm(mover, moving) ? lane_calm[body] + 1 : 0;
    if (index == 0)
        atomicOr(lane_activity[BODIES_BUSY], 1);
}
