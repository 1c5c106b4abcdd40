/* The bounding volume hierarchy of the static shapes. Its levels count up from 1. */
#ifndef REF_BODIES_TREE_H
#define REF_BODIES_TREE_H

#include "ref/bodies/box.h"

INLINE int node_word(const bodies_params *args, int level, int node) {
    return ((level - 1) * BODIES_TREE_NODES(args->shapes, 1) + node) * BODIES_BOX_WORDS;
}

INLINE box load_node(const float *tree, const bodies_params *args, int level, int node) {
    const int at = node_word(args, level, node);
    return (box){load_vector(tree, 1, at), load_vector(tree, 1, at + 3)};
}

#endif
