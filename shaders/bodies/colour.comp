// Graph colouring: the second half of a round.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_COLOUR)

#include "bodies/bits.glsl"
#include "bodies/colouring.glsl"

bool wins(int body, uint offer) {
    return body == BODIES_NONE || lane_bids[body] == offer;
}

int highest_bit(int word) {
    return (floatBitsToInt(float(word)) >> 23) - 127;
}

void main() {
    int index = this_element();
    if (index >= int(lane_contact_extent[0].count))
        return;
    bodies_contact contact = lane_contacts[index];
    if (contact.colour != BODIES_NONE)
        return;
    uint offer = bid_of(contact, index);
    if (!wins(contact.body_a, offer) || !wins(contact.body_b, offer))
        return;
    int open = free_colours(contact);
    int taken = is_fixed(contact) ? highest_bit(open) : lowest_bit(uint(open));
    if (contact.body_a != BODIES_NONE)
        lane_colours[contact.body_a] |= 1 << taken;
    if (contact.body_b != BODIES_NONE)
        lane_colours[contact.body_b] |= 1 << taken;
    lane_contacts[index].colour = taken;
}
