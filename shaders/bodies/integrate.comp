// Velocity and position integration.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_INTEGRATE)

#include "bodies/motion.glsl"

void main() {
    int index = this_element();
    if (index >= int(lane_awake_extent[0].count))
        return;
    int body = int(lane_awake_list[index].element);
    bodies_mover mover = lane_movers[body];
    screw moving = {mover.velocity, mover.spin};
    if (args.pass == BODIES_MOVE) {
        screw allowed = restricted(moving, mover.locks);
        lane_movers[body].shift = mover.shift + allowed.linear * args.slice;
        lane_movers[body].turn = mover.turn + allowed.angular * args.slice;
        return;
    }
    bodies_inertia rest = lane_inertias[body];
    screw unhindered = restricted(sum6(moving, screw(rest.gain, rest.spin_gain)), mover.locks);
    lane_movers[body].velocity = unhindered.linear + (moving.linear - rest.free_velocity);
    lane_movers[body].spin = unhindered.angular + (moving.angular - rest.free_spin);
    lane_inertias[body].free_velocity = unhindered.linear;
    lane_inertias[body].free_spin = unhindered.angular;
}
