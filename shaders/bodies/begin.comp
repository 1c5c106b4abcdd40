#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_BEGIN)

#include "bodies/motion.glsl"

vec3 inertia_row(bodies_traits own, quaternion rotation, vec3 axis) {
    vec3 local = unrotated(rotation, unlocked(axis, own.locks));
    return unlocked(rotated(rotation, symmetric(own.diagonal, own.skew, local)), own.locks);
}

void main() {
    int index = this_element();
    if (index >= int(lane_awake_extent[0].count))
        return;
    int body = int(lane_awake_list[index].element);
    bodies_traits own = lane_traits[body];
    quaternion rotation = LOAD_FRAME(lane_pose, args.stride, body).rotation;
    vec3 x = inertia_row(own, rotation, axis_of(0)), y = inertia_row(own, rotation, axis_of(1)),
         z = inertia_row(own, rotation, axis_of(2));
    vec3 diagonal = {x.x, y.y, z.z}, skew = {y.z, z.x, x.y};
    screw push = scaled6(LOAD_SCREW(lane_force, args.stride, body), own.inverse_mass);
    vec3 gravity = {args.gravity_x, args.gravity_y, args.gravity_z};
    vec3 linear = own.inverse_mass > 0.0 ? gravity + push.linear : ZERO3;
    screw gain = {
        within3(linear * args.slice, vec3(BODIES_FASTEST)),
        within3(symmetric(diagonal, skew, push.angular) * args.slice, vec3(BODIES_FASTEST))};
    screw stored = restricted(LOAD_SCREW(lane_motion, args.stride, body), own.locks);
    screw damped = {stored.linear * own.keep, stored.angular * own.keep_spin};
    screw moving = restricted(sum6(damped, gain), own.locks);
    lane_movers[body] =
        bodies_mover(moving.linear, own.locks, moving.angular, 0, ZERO3,
                     lane_reach[body] + root(square3(own.centre)), ZERO3, own.inverse_mass);
    lane_inertias[body] = bodies_inertia(diagonal, 0, skew, 0, gain.linear, 0, gain.angular, 0,
                                         moving.linear, 0, moving.angular, 0);
    lane_colours[body] = 0;
    lane_bids[body] = 0u;
    lane_splits[body] = 0;
    for (int sum = 0; sum < BODIES_SCREW_PLANES; sum++)
        lane_sums[body * BODIES_SCREW_PLANES + sum] = 0;
    if (index == 0)
        lane_movers[args.bodies] = bodies_mover(ZERO3, 0, ZERO3, 0, ZERO3, 0.0, ZERO3, 0.0);
}
