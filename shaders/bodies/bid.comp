// Graph colouring: the first half of a round.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_BID)

#include "bodies/colouring.glsl"

void main() {
    int index = this_element();
    if (index >= int(lane_contact_extent[0].count))
        return;
    bodies_contact contact = lane_contacts[index];
    if (contact.colour != BODIES_NONE || free_colours(contact) == 0)
        return;
    if (contact.body_a != BODIES_NONE)
        atomicMax(lane_bids[contact.body_a], bid_of(contact, index));
    if (contact.body_b != BODIES_NONE)
        atomicMax(lane_bids[contact.body_b], bid_of(contact, index));
}
