// Lists the solver's contacts, and tells each body the colours that its contacts have kept.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_ENLIST)

#include "bodies/bits.glsl"
#include "bodies/roles.glsl"

int reserve(int shape, int colour) {
    if ((lane_proxies[shape].flags & PROXY_MASSIVE) == 0)
        return BODIES_NONE;
    if (colour != BODIES_NONE)
        atomicOr(lane_colours[lane_proxies[shape].body], 1 << colour);
    return lane_proxies[shape].body;
}

void main() {
    int index = this_element();
    if (index >= int(lane_contact_extent[0].count))
        return;
    int shape = int(lane_contact_list[index].element);
    int slot =
        ranked_bit(uint(lane_chosen[shape]), lane_contact_list[index].rank) * args.shapes + shape;
    int other = lane_partners[slot], colour = lane_pairs[slot].colour;
    int a = leads(shape, other) ? shape : other, b = shape + other - a;
    int body_a = reserve(a, colour), body_b = reserve(b, colour);
    lane_contacts[index] = bodies_contact(slot, a, b, body_a, body_b, colour, 0, 0);
}
