/* Graph colouring: the first half of a round. */
#include "ref/bodies/colouring.h"
#include "ref/common/atomics.h"

REF_STAGE(bodies, bid, 2048) {
    for (int index = work.begin; index < work.end; index++) {
        const bodies_contact *contact = &lane->contacts[index];
        if (contact->colour != BODIES_NONE || free_colours(lane->colours, contact) == 0)
            continue;
        if (contact->body_a != BODIES_NONE)
            atomic_max(&lane->bids[contact->body_a], bid_of(args, contact, index));
        if (contact->body_b != BODIES_NONE)
            atomic_max(&lane->bids[contact->body_b], bid_of(args, contact, index));
    }
}
