/* Graph colouring, after Jones and Plassmann, "A Parallel Graph Coloring Heuristic" (1993). In each
 * round, which `pass` counts, a contact without a colour bids at its bodies. One that wins at both
 * takes a colour that both have free. */
#ifndef REF_BODIES_COLOURING_H
#define REF_BODIES_COLOURING_H

#include "ref/bodies/algebra.h"
#include "systems/bodies/solver_layout.h"

#define BID_BITS 20 /* more than an index of a contact has */

INLINE bool is_fixed(const bodies_contact *contact) {
    return contact->body_a == BODIES_NONE || contact->body_b == BODIES_NONE;
}

/* No two are equal, as the factor is odd. Contacts with what has no mass come first. */
INLINE uint bid_of(const bodies_params *args, const bodies_contact *contact, int index) {
    const uint rank = (uint)(2 * args->pass + (is_fixed(contact) ? 3 : 2));
    return (rank << BID_BITS) | (((uint)index * 0x9e3779b1u) & ((1u << BID_BITS) - 1u));
}

INLINE int free_colours(const int *colours, const bodies_contact *contact) {
    const int taken = (contact->body_a == BODIES_NONE ? 0 : colours[contact->body_a]) |
                      (contact->body_b == BODIES_NONE ? 0 : colours[contact->body_b]);
    return ~taken & ((1 << (is_fixed(contact) ? BODIES_COLOURS : BODIES_DYNAMIC_COLOURS)) - 1);
}

#endif
