/* Graph colouring: the second half of a round. Only a body's winner touches its colours. */
#include "ref/bodies/bits.h"
#include "ref/bodies/colouring.h"

INLINE bool wins(const bodies_colour_lanes *lane, int body, uint offer) {
    return body == BODIES_NONE || lane->bids[body] == offer;
}

INLINE int highest_bit(int word) {
    return (bits_of((float)word) >> 23) - 127;
}

REF_STAGE(bodies, colour, 2048) {
    for (int index = work.begin; index < work.end; index++) {
        const bodies_contact *contact = &lane->contacts[index];
        if (contact->colour != BODIES_NONE)
            continue;
        const uint offer = bid_of(args, contact, index);
        if (!wins(lane, contact->body_a, offer) || !wins(lane, contact->body_b, offer))
            continue;
        const int open = free_colours(lane->colours, contact);
        const int taken = is_fixed(contact) ? highest_bit(open) : lowest_bit((uint)open);
        if (contact->body_a != BODIES_NONE)
            lane->colours[contact->body_a] |= 1 << taken;
        if (contact->body_b != BODIES_NONE)
            lane->colours[contact->body_b] |= 1 << taken;
        lane->contacts[index].colour = taken;
    }
}
