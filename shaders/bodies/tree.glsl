// The twin of ref/bodies/tree.h.
#ifndef BODIES_TREE_GLSL
#define BODIES_TREE_GLSL

#include "bodies/box.glsl"

int node_word(int level, int node) {
    return ((level - 1) * BODIES_TREE_NODES(args.shapes, 1) + node) * BODIES_BOX_WORDS;
}

box load_node(int level, int node) {
    int at = node_word(level, node);
    return box(LOAD_VECTOR(lane_tree, 1, at), LOAD_VECTOR(lane_tree, 1, at + 3));
}

#endif
