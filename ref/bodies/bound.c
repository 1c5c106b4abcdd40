/* Broad phase, bounding boxes. Boxes each solid shape, with room for this substep's motion, and
 * enters it in the grid. */
#include "ref/bodies/grid.h"
#include "ref/bodies/nearest.h"
#include "ref/common/atomics.h"

INLINE bodies_box box_around(const bodies_bound_lanes *lane, const bodies_params *args,
                             const bodies_shape *solid) {
    const frame place = load_frame(lane->pose, args->stride, solid->body);
    vec3 low = all3(BODIES_HUGE), high = all3(-BODIES_HUGE);
    for (int index = 0; index < lane->hulls[solid->hull].point_count; index++) {
        const vec3 point = out_of(place, point_of(lane->hulls, solid, index));
        low = lesser3(low, point);
        high = greater3(high, point);
    }
    const bodies_mover *mover = &lane->movers[solid->body];
    const float speed = root(square3(mover->velocity)) + root(square3(mover->spin)) * mover->reach;
    const float sweep = BODIES_MARGIN + speed * args->step;
    low = difference3(low, all3(solid->radius + sweep));
    high = sum3(high, all3(solid->radius + sweep));
    const vec3 size = difference3(high, low);
    const int level = level_for(greater(greater(size.x, size.y), greater(size.z, BODIES_MARGIN)));
    return (bodies_box){low, sweep, high, cell_at(spot_of(low, level), level)};
}

REF_STAGE(bodies, bound, 512) {
    for (int shape = work.begin; shape < work.end; shape++) {
        const bodies_shape *solid = &lane->shapes[shape];
        if (solid->body == BODIES_NONE || solid->sensor != 0 ||
            lane->traits[solid->body].role == BODIES_ABSENT) {
            lane->boxes[shape].cell = NO_CELL;
            continue;
        }
        const bodies_box box = box_around(lane, args, solid);
        lane->boxes[shape] = box;
        atomic_or(&lane->grid[args->grid_mask + 1u], 1 << (box.cell >> LEVEL_SHIFT));
        for (int digits = 0; digits < DIGITS; digits++) {
            const int shift = digits * DIGIT_BITS;
            atomic_or(&lane->grid[word_for(args, box.cell, shape & ((1 << shift) - 1), digits)],
                      (int)(1u << ((shape >> shift) & 31)));
        }
    }
}
