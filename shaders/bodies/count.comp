// Counting sort by colour, first half.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_COUNT)

#include "bodies/algebra.glsl"

void overflow_at(int body) {
    if (body != BODIES_NONE)
        atomicAdd(lane_splits[body], 1);
}

void main() {
    int first = this_element();
    if (first >= int(lane_contact_extent[0].count))
        return;
    if (first % BODIES_SORT_GROUP != 0)
        return;
    int row = first / BODIES_SORT_GROUP * BODIES_BATCHES;
    for (int batch = 0; batch < BODIES_BATCHES; batch++)
        lane_counts[row + batch] = 0;
    for (int index = first;
         index < first + BODIES_SORT_GROUP && index < int(lane_contact_extent[0].count); index++) {
        if (lane_contacts[index].colour == BODIES_NONE) {
            lane_contacts[index].colour = BODIES_UNCOLOURED;
            overflow_at(lane_contacts[index].body_a);
            overflow_at(lane_contacts[index].body_b);
        }
        int at = row + lane_contacts[index].colour;
        lane_contacts[index].rank = lane_counts[at];
        lane_counts[at] += 1;
    }
}
