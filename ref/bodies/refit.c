/* Fits one level of the static tree, which `pass` names, around the level under it. */
#include "ref/bodies/tree.h"

INLINE box child_box(const bodies_refit_lanes *lane, const bodies_params *args, int child) {
    if (args->pass > 1)
        return load_node(lane->tree, args, args->pass - 1, child);
    const int shape = lane->order[child];
    return (lane->proxies[shape].flags & PROXY_STATIC) != 0 ? load_box(lane->boxes, shape) : NO_BOX;
}

REF_STAGE(bodies, refit, 1024) {
    for (int node = work.begin; node < work.end; node++) {
        if (node >= BODIES_TREE_NODES(args->shapes, args->pass))
            continue;
        const int children = BODIES_TREE_NODES(args->shapes, args->pass - 1);
        box around = NO_BOX;
        for (int child = node << BODIES_TREE_BITS;
             child >> BODIES_TREE_BITS == node && child < children; child++)
            around = joined(around, child_box(lane, args, child));
        store_vector(lane->tree, 1, node_word(args, args->pass, node), around.low);
        store_vector(lane->tree, 1, node_word(args, args->pass, node) + 3, around.high);
    }
}
