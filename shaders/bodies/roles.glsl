// The twin of ref/bodies/roles.h.
#ifndef BODIES_ROLES_GLSL
#define BODIES_ROLES_GLSL

#include "bodies/algebra.glsl"

bool leads(int shape, int other) {
    return lane_shapes[shape].hull == lane_shapes[other].hull
               ? shape < other
               : lane_shapes[shape].hull > lane_shapes[other].hull;
}

#endif
