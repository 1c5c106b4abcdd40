/* Counting sort by colour, first half. The first contact of each group ranks all of that group. */
#include "ref/bodies/algebra.h"
#include "ref/common/atomics.h"
#include "systems/bodies/solver_layout.h"

INLINE void overflow_at(const bodies_count_lanes *lane, int body) {
    if (body != BODIES_NONE)
        atomic_add(&lane->splits[body], 1);
}

REF_STAGE(bodies, count, 2048) {
    for (int first = work.begin; first < work.end; first++) {
        if (first % BODIES_SORT_GROUP != 0)
            continue;
        const int row = first / BODIES_SORT_GROUP * BODIES_BATCHES;
        for (int batch = 0; batch < BODIES_BATCHES; batch++)
            lane->counts[row + batch] = 0;
        for (int index = first;
             index < first + BODIES_SORT_GROUP && index < (int)lane->contact_extent[0].count;
             index++) {
            if (lane->contacts[index].colour == BODIES_NONE) {
                lane->contacts[index].colour = BODIES_UNCOLOURED;
                overflow_at(lane, lane->contacts[index].body_a);
                overflow_at(lane, lane->contacts[index].body_b);
            }
            const int at = row + lane->contacts[index].colour;
            lane->contacts[index].rank = lane->counts[at];
            lane->counts[at] += 1;
        }
    }
}
