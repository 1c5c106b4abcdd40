/* Which shape of a pair is `a`. It does not depend on which owns the pair. */
#ifndef REF_BODIES_ROLES_H
#define REF_BODIES_ROLES_H

#include "ref/bodies/algebra.h"

INLINE bool leads(const bodies_shape *shapes, int shape, int other) {
    return shapes[shape].hull == shapes[other].hull ? shape < other
                                                    : shapes[shape].hull > shapes[other].hull;
}

#endif
