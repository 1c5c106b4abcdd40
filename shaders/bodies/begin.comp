#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_BEGIN)

#include "bodies/motion.glsl"

vec3 inertia_row(bodies_traits traits, quaternion rotation, vec3 axis) {
    vec3 local = unrotated(rotation, unlocked(axis, traits.locks));
    return unlocked(rotated(rotation, symmetric(traits.diagonal, traits.skew, local)),
                    traits.locks);
}

void main() {
    int body = this_element();
    if (body >= element_count)
        return;
    vec3 gravity = vec3(args.gravity_x, args.gravity_y, args.gravity_z);
    bodies_traits traits = lane_traits[body];
    quaternion rotation = LOAD_FRAME(lane_pose, args.stride, body).rotation;
    vec3 x = inertia_row(traits, rotation, vec3(1.0, 0.0, 0.0));
    vec3 y = inertia_row(traits, rotation, vec3(0.0, 1.0, 0.0));
    vec3 z = inertia_row(traits, rotation, vec3(0.0, 0.0, 1.0));
    screw motion = restricted(LOAD_SCREW(lane_motion, args.stride, body), traits.locks);
    screw push = scaled6(LOAD_SCREW(lane_force, args.stride, body), traits.inverse_mass);
    bool awake = can_move(traits.role) && lane_island[body] == BODIES_AWAKE;

    bodies_mover mover = bodies_mover(ZERO3, 0.0, ZERO3, 0, ZERO3, 0.0, ZERO3, 0, ZERO3, 0, ZERO3,
                                      0, ZERO3, 0, ZERO3, 0, ZERO3, 0);
    mover.velocity = motion.linear * traits.keep;
    mover.spin = motion.angular * traits.keep_spin;
    mover.inverse_mass = traits.inverse_mass;
    mover.was_awake = awake ? 1 : 0;
    mover.reach = lane_reach[body] + root(square3(traits.centre));
    mover.locks = traits.locks;
    mover.diagonal = vec3(x.x, y.y, z.z);
    mover.skew = vec3(y.z, z.x, x.y);
    mover.centre = rotated(rotation, traits.centre);
    vec3 linear = traits.inverse_mass > 0.0 ? gravity + push.linear : ZERO3;
    vec3 angular = symmetric(mover.diagonal, mover.skew, push.angular);
    mover.gain = within3(linear * args.slice, vec3(BODIES_FASTEST));
    mover.spin_gain = within3(angular * args.slice, vec3(BODIES_FASTEST));
    lane_movers[body] = mover;
    lane_tally[body] = 0;
}
