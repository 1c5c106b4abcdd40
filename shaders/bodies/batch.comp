// Counting sort by colour, second half, for one colour.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/solver_layout.h"

STAGE(bodies_params, BODIES_BATCH)

#include "bodies/algebra.glsl"
#include "common/list.glsl"

void main() {
    if (this_element() > 0)
        return;
    int start = args.colour == 0 ? 0 : lane_starts[args.colour];
    int end = start;
    for (int group = 0; group * BODIES_SORT_GROUP < int(lane_contact_extent[0].count); group++) {
        int at = group * BODIES_BATCHES + args.colour, own = lane_counts[at];
        lane_counts[at] = end;
        end += own;
    }
    lane_starts[args.colour] = start;
    lane_starts[args.colour + 1] = (end + BODIES_BLOCK - 1) / BODIES_BLOCK * BODIES_BLOCK;
    lane_batch_extent[0] = extent_of(uint(end - start));
    if (args.colour == BODIES_UNCOLOURED)
        lane_gather_extent[0] = extent_of(end > start ? lane_awake_extent[0].count : 0u);
}
