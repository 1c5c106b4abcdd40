/* The order of the static tree's leaves: the scene's static shapes along a Morton curve, so that
 * each node is compact, and then all other slots. It changes only how fast the tree is searched. */
#include "systems/bodies/bodies.h"

#include <stdlib.h>

enum { AXIS_BITS = 14, SHAPE_BITS = 20 };

static bool is_static(const bodies_view *view, int shape) {
    return view->shapes[shape].body != BODIES_NONE &&
           view->traits[view->shapes[shape].body].role == BODIES_STATIC;
}

static triple middle_of(const bodies_view *view, int shape) {
    const bodies_state body = bodies_state_of(view, view->shapes[shape].body);
    return triple_plus(body.position,
                       triple_rotated(body.axis, body.w, triple_of(view->shapes[shape].middle)), 1);
}

/* Of a point whose coordinates are from 0 to 1. */
static uint64_t morton_code(triple point) {
    const double axes[3] = {point.x, point.y, point.z};
    uint64_t code = 0;
    for (int axis = 0; axis < 3; axis++) {
        const uint64_t cell = (uint64_t)(axes[axis] * ((1 << AXIS_BITS) - 1));
        for (int bit = 0; bit < AXIS_BITS; bit++)
            code |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

static int by_size(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

void bodies_order_statics(const bodies_scene *setup, plan *target) {
    const bodies_view view = bodies_view_of(setup, target);
    uint64_t *ranks = allocate((size_t)view.shape_count, sizeof *ranks, &target->trouble);
    if (!ranks)
        return;
    triple low = {HUGE_VAL, HUGE_VAL, HUGE_VAL}, high = triple_scaled(low, -1);
    for (int shape = 0; shape < view.shape_count; shape++) {
        if (!is_static(&view, shape))
            continue;
        const triple at = middle_of(&view, shape);
        low = (triple){fmin(low.x, at.x), fmin(low.y, at.y), fmin(low.z, at.z)};
        high = (triple){fmax(high.x, at.x), fmax(high.y, at.y), fmax(high.z, at.z)};
    }
    const double size = fmax(fmax(high.x - low.x, high.y - low.y), fmax(high.z - low.z, 1));
    for (int shape = 0; shape < view.shape_count; shape++) {
        const uint64_t code = is_static(&view, shape)
                                  ? morton_code(triple_scaled(
                                        triple_plus(middle_of(&view, shape), low, -1), 1 / size))
                                  : UINT64_C(1) << 3 * AXIS_BITS;
        ranks[shape] = code << SHAPE_BITS | (uint64_t)shape;
    }
    qsort(ranks, (size_t)view.shape_count, sizeof *ranks, by_size);
    int *order = plan_values(target, "bodies.order", 0);
    for (int i = 0; i < view.shape_count; i++)
        order[i] = (int)(ranks[i] & ((1 << SHAPE_BITS) - 1));
    free(ranks);
}
