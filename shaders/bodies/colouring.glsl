// The twin of ref/bodies/colouring.h.
#ifndef BODIES_COLOURING_GLSL
#define BODIES_COLOURING_GLSL

#include "bodies/algebra.glsl"

#define BID_BITS 20

bool is_fixed(bodies_contact contact) {
    return contact.body_a == BODIES_NONE || contact.body_b == BODIES_NONE;
}

uint bid_of(bodies_contact contact, int index) {
    uint rank = uint(2 * args.pass + (is_fixed(contact) ? 3 : 2));
    return (rank << BID_BITS) | ((uint(index) * 0x9e3779b1u) & ((1u << BID_BITS) - 1u));
}

int free_colours(bodies_contact contact) {
    int taken = (contact.body_a == BODIES_NONE ? 0 : lane_colours[contact.body_a]) |
                (contact.body_b == BODIES_NONE ? 0 : lane_colours[contact.body_b]);
    return ~taken & ((1 << (is_fixed(contact) ? BODIES_COLOURS : BODIES_DYNAMIC_COLOURS)) - 1);
}

#endif
