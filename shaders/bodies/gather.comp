// Velocity and position integration.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_GATHER)

#include "bodies/kicks.glsl"

void main() {
    int body = this_element();
    if (body >= element_count)
        return;
    if (lane_island[body] != BODIES_AWAKE)
        return;
    bodies_mover mover = lane_movers[body];
    screw motion = kicked(mover, body);
    for (int sum = 0; sum < BODIES_SCREW_PLANES; sum++)
        lane_kicks[body * BODIES_SCREW_PLANES + sum] = 0;
    if (args.pass == BODIES_ACCELERATE)
        motion = sum6(motion, screw(mover.gain, mover.spin_gain));
    motion = restricted(motion, mover.locks);
    lane_movers[body].velocity = motion.linear;
    lane_movers[body].spin = motion.angular;
    if (args.pass == BODIES_MOVE) {
        lane_movers[body].shift = mover.shift + motion.linear * args.slice;
        lane_movers[body].turn = mover.turn + motion.angular * args.slice;
    }
}
