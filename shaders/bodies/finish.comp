#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_FINISH)

#include "bodies/kicks.glsl"

quaternion turned(quaternion rotation, vec3 turn) {
    float square = square3(turn);
    float tangent = 0.5 + square * (4.16666667e-2 + square * 4.16666667e-3);
    quaternion whole = composed(quaternion(turn * tangent, 1.0), rotation);
    float inverse = reciprocal_root(square3(whole.axis) + whole.w * whole.w);
    return quaternion(whole.axis * inverse, whole.w * inverse);
}

bool is_calm(bodies_mover mover, screw motion) {
    if (mover.inverse_mass <= 0.0)
        return dot6(motion, motion) < SMALLEST_ROOTED;
    float speed = root(square3(motion.linear)) + root(square3(motion.angular)) * mover.reach;
    float moved = root(square3(mover.shift)) + root(square3(mover.turn)) * mover.reach;
    return greater(speed * args.step, moved) < BODIES_CALM * args.step;
}

void main() {
    int body = this_element();
    if (body >= element_count)
        return;
    if (!can_move(lane_traits[body].role) || lane_island[body] != BODIES_AWAKE)
        return;
    bodies_mover mover = lane_movers[body];
    frame before = LOAD_FRAME(lane_pose, args.stride, body);
    quaternion rotation = turned(before.rotation, mover.turn);
    vec3 swing = mover.centre - rotated(rotation, lane_traits[body].centre);
    vec3 position = before.position + (mover.shift + swing);
    STORE_SCREW(lane_pose, args.stride, body,
                screw(within3(position, vec3(BODIES_EDGE)), rotation.axis));
    lane_pose[(BODIES_POSE_PLANES - 1) * args.stride + body] = canonical(rotation.w);
    screw motion = restricted(kicked(mover, body), mover.locks);
    STORE_SCREW(lane_motion, args.stride, body, motion);
    STORE_SCREW(lane_force, args.stride, body, ZERO6);
    lane_calm[body] = is_calm(mover, motion) ? lane_calm[body] + 1 : 0;
}
