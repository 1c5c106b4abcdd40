// Broad phase, bounding boxes.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_BOUND)

#include "bodies/grid.glsl"
#include "bodies/nearest.glsl"

bodies_box box_around(bodies_shape solid) {
    frame place = LOAD_FRAME(lane_pose, args.stride, solid.body);
    vec3 low = vec3(BODIES_HUGE), high = vec3(-BODIES_HUGE);
    for (int index = 0; index < lane_hulls[solid.hull].point_count; index++) {
        vec3 point = out_of(place, point_of(solid, index));
        low = lesser3(low, point);
        high = greater3(high, point);
    }
    bodies_mover mover = lane_movers[solid.body];
    float speed = root(square3(mover.velocity)) + root(square3(mover.spin)) * mover.reach;
    float sweep = BODIES_MARGIN + speed * args.step;
    low = low - vec3(solid.radius + sweep);
    high = high + vec3(solid.radius + sweep);
    vec3 size = high - low;
    int level = level_for(greater(greater(size.x, size.y), greater(size.z, BODIES_MARGIN)));
    return bodies_box(low, sweep, high, cell_at(spot_of(low, level), level));
}

void main() {
    int shape = this_element();
    if (shape >= element_count)
        return;
    bodies_shape solid = lane_shapes[shape];
    if (solid.body == BODIES_NONE || solid.sensor != 0 ||
        lane_traits[solid.body].role == BODIES_ABSENT) {
        lane_boxes[shape].cell = NO_CELL;
        return;
    }
    bodies_box box = box_around(solid);
    lane_boxes[shape] = box;
    atomicOr(lane_grid[args.grid_mask + 1u], 1 << (box.cell >> LEVEL_SHIFT));
    for (int digits = 0; digits < DIGITS; digits++) {
        int shift = digits * DIGIT_BITS;
        atomicOr(lane_grid[word_for(box.cell, shape & ((1 << shift) - 1), digits)],
                 int(1u << ((shape >> shift) & 31)));
    }
}
