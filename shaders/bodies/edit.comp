#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_change, BODIES_EDIT)

#include "bodies/algebra.glsl"

void main() {
    if (this_element() > 0)
        return;
    for (int plane = 0; plane < BODIES_POSE_PLANES; plane++)
        if ((args.sets & (plane < BODIES_ROTATION ? BODIES_SET_POSITION : BODIES_SET_ROTATION)) !=
            0)
            lane_pose[plane * args.stride + args.body] = args.pose[plane];
    for (int plane = 0; plane < BODIES_SCREW_PLANES; plane++) {
        int at = plane * args.stride + args.body;
        if ((args.sets & (plane < BODIES_ANGULAR ? BODIES_SET_VELOCITY : BODIES_SET_SPIN)) != 0)
            lane_motion[at] = args.motion[plane];
        float queued = (args.sets & BODIES_DROP_FORCE) != 0 ? 0.0 : lane_force[at];
        lane_force[at] = canonical(queued + args.force[plane]);
    }
    lane_island[args.body] = (args.sets & BODIES_SET_ASLEEP) != 0 ? args.body : BODIES_AWAKE;
    lane_calm[args.body] = 0;
    if ((args.sets & (BODIES_SET_POSITION | BODIES_SET_ROTATION | BODIES_SET_ASLEEP)) != 0)
        lane_edited[args.body] |= BODIES_PLACED;
    if ((args.sets & BODIES_SET_TRAITS) != 0)
        lane_edited[args.body] |= BODIES_PLACED | BODIES_REMADE | BODIES_INTRUDING;
    lane_activity[BODIES_BUSY] = 1;
}
