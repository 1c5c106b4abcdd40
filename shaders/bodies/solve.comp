// Contact solver.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_SOLVE)

#include "bodies/constraint.glsl"

void store_motion(int body, screw after) {
    if (lane_movers[body].inverse_mass <= 0.0)
        return;
    lane_movers[body].velocity = after.linear;
    lane_movers[body].spin = after.angular;
}

void main() {
    int index = this_element();
    if (index >= int(lane_batch_extent[0].count))
        return;
    int place = lane_starts[args.colour] + index;
    int at = BLOCK_START(place, CONSTRAINT_WORDS), own = BLOCK_START(place, IMPULSE_WORDS);
    if (args.pass == BODIES_BOUNCE && !bounces(at, own))
        return;
    bodies_mover a = lane_movers[lane_ends[2 * place]], b = lane_movers[lane_ends[2 * place + 1]];
    screw_pair after = solve_contact(
        at, own, args.pass, screw_pair(screw(a.velocity, a.spin), screw(b.velocity, b.spin)),
        screw_pair(screw(a.shift, a.turn), screw(b.shift, b.turn)));
    store_motion(lane_ends[2 * place], after.a);
    store_motion(lane_ends[2 * place + 1], after.b);
}
