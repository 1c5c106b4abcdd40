// Sizes the broad phase's dispatches by what has moved.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_SURVEY)

#include "bodies/algebra.glsl"
#include "common/list.glsl"

void main() {
    if (this_element() > 0)
        return;
    bool rebuilds = 2 * lane_activity[BODIES_ENTRIES] > args.shapes;
    int nodes = lane_activity[BODIES_STATIC_MOVED] != 0 ? BODIES_TREE_NODES(args.shapes, 1) : 0;
    lane_search_extent[0] =
        extent_of(lane_activity[BODIES_ANY_MOVED] != 0 ? uint(args.shapes) : 0u);
    lane_grid_extent[0] = extent_of(rebuilds ? BODIES_GRID_WORDS(args.grid_mask) : 0u);
    lane_tree_extent[0] = extent_of(uint(nodes));
    lane_activity[BODIES_REBUILDING] = rebuilds ? 1 : 0;
    if (rebuilds)
        lane_activity[BODIES_ENTRIES] = 0;
}
