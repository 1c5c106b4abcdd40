/* Lists the solver's contacts, and tells each body the colours that its contacts have kept. */
#include "ref/bodies/bits.h"
#include "ref/bodies/roles.h"
#include "ref/common/atomics.h"
#include "systems/bodies/solver_layout.h"

/* Returns the shape's body, if that has mass. */
INLINE int reserve(const bodies_enlist_lanes *lane, int shape, int colour) {
    if ((lane->proxies[shape].flags & PROXY_MASSIVE) == 0)
        return BODIES_NONE;
    if (colour != BODIES_NONE)
        atomic_or(&lane->colours[lane->proxies[shape].body], 1 << colour);
    return lane->proxies[shape].body;
}

REF_STAGE(bodies, enlist, 256) {
    for (int index = work.begin; index < work.end; index++) {
        const int shape = (int)lane->contact_list[index].element;
        const int slot =
            ranked_bit((uint)lane->chosen[shape], lane->contact_list[index].rank) * args->shapes +
            shape;
        const int other = lane->partners[slot], colour = lane->pairs[slot].colour;
        const int a = leads(lane->shapes, shape, other) ? shape : other, b = shape + other - a;
        const int body_a = reserve(lane, a, colour), body_b = reserve(lane, b, colour);
        lane->contacts[index] = (bodies_contact){slot, a, b, body_a, body_b, colour, 0, 0};
    }
}
