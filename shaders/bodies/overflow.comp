// Contact solver: one pass over the contacts that have no colour, all at once.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_OVERFLOW)

#include "bodies/constraint.glsl"

void add_vector(int at, vec3 change, float scale) {
    vec3 amount = within3(change, vec3(BODIES_SUM_LIMIT)) * scale;
    atomicAdd(lane_sums[at], int(amount.x));
    atomicAdd(lane_sums[at + 1], int(amount.y));
    atomicAdd(lane_sums[at + 2], int(amount.z));
}

void add_change(int body, screw after) {
    if (lane_movers[body].inverse_mass <= 0.0)
        return;
    float scale = BODIES_SUM_SCALE * reciprocal(float(lane_splits[body]));
    add_vector(body * BODIES_SCREW_PLANES, after.linear - lane_movers[body].velocity, scale);
    add_vector(body * BODIES_SCREW_PLANES + BODIES_ANGULAR, after.angular - lane_movers[body].spin,
               scale);
}

void main() {
    int index = this_element();
    if (index >= int(lane_batch_extent[0].count))
        return;
    int place = lane_starts[BODIES_UNCOLOURED] + index;
    int at = BLOCK_START(place, CONSTRAINT_WORDS), own = BLOCK_START(place, IMPULSE_WORDS);
    if (args.pass == BODIES_BOUNCE && !bounces(at, own))
        return;
    bodies_mover a = lane_movers[lane_ends[2 * place]];
    bodies_mover b = lane_movers[lane_ends[2 * place + 1]];
    screw_pair after = solve_contact(
        at, own, args.pass, screw_pair(screw(a.velocity, a.spin), screw(b.velocity, b.spin)),
        screw_pair(screw(a.shift, a.turn), screw(b.shift, b.turn)));
    add_change(lane_ends[2 * place], after.a);
    add_change(lane_ends[2 * place + 1], after.b);
}
