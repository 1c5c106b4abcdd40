// Fits one level of the static tree, which `pass` names, around the level under it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/collision_layout.h"

STAGE(bodies_params, BODIES_REFIT)

#include "bodies/tree.glsl"

box child_box(int child) {
    if (args.pass > 1)
        return load_node(args.pass - 1, child);
    int shape = lane_order[child];
    return (lane_proxies[shape].flags & PROXY_STATIC) != 0 ? load_box(shape) : NO_BOX;
}

void main() {
    int node = this_element();
    if (node >= int(lane_tree_extent[0].count))
        return;
    if (node >= BODIES_TREE_NODES(args.shapes, args.pass))
        return;
    int children = BODIES_TREE_NODES(args.shapes, args.pass - 1);
    box around = NO_BOX;
    for (int child = node << BODIES_TREE_BITS;
         child >> BODIES_TREE_BITS == node && child < children; child++)
        around = joined(around, child_box(child));
    STORE_VECTOR(lane_tree, 1, node_word(args.pass, node), around.low);
    STORE_VECTOR(lane_tree, 1, node_word(args.pass, node) + 3, around.high);
}
