/* Boxes of the ground's voxels, as shapes. */
#ifndef REF_BODIES_VOXELS_H
#define REF_BODIES_VOXELS_H

#include "ref/bodies/bits.h"
#include "ref/bodies/box.h"
#include "ref/common/ground.h"
#include "systems/bodies/ground_layout.h"

#define NO_SPAN ((bodies_span){{0, 0, 0}, {0, 0, 0}})

INLINE int least_int(int a, int b) {
    return a < b ? a : b;
}

INLINE int most_int(int a, int b) {
    return a > b ? a : b;
}

INLINE float part_of(vec3 a, int axis) {
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

/* The voxels that a box reaches; of too many, those nearest to a point in it. */
INLINE bodies_span window_for(const ground_frame *ground, box reached, vec3 middle) {
    bodies_span window;
    for (int axis = 0; axis < 3; axis++) {
        const int high = voxel_along(ground, axis, part_of(reached.high, axis)) + 1;
        const int centred = voxel_along(ground, axis, part_of(middle, axis)) - BODIES_WINDOW / 2;
        window.low[axis] = most_int(voxel_along(ground, axis, part_of(reached.low, axis)),
                                    least_int(centred, high - BODIES_WINDOW));
        window.high[axis] =
            most_int(least_int(high, window.low[axis] + BODIES_WINDOW), window.low[axis] + 1);
    }
    return window;
}

INLINE box box_of(const ground_frame *ground, bodies_span span) {
    return (box){{face_along(ground, 0, span.low[0]), face_along(ground, 1, span.low[1]),
                  face_along(ground, 2, span.low[2])},
                 {face_along(ground, 0, span.high[0]), face_along(ground, 1, span.high[1]),
                  face_along(ground, 2, span.high[2])}};
}

INLINE bodies_shape shape_of(box filled, int body) {
    const vec3 size = scaled3(difference3(filled.high, filled.low), 0.5f),
               middle = sum3(filled.low, size);
    return (bodies_shape){.middle = canonical3(middle),
                          .stretch = canonical3(size),
                          .hull = BODIES_BOX,
                          .body = body,
                          .next = BODIES_NONE,
                          .grip = BODIES_GROUND_GRIP,
                          .reach = canonical(taxicab(size))};
}

/* Takes the lowest run of set bits out of a row that starts at (x, y, z). */
INLINE bodies_span take_run(uint *row, int x, int y, int z) {
    const uint after = *row + (*row & (0u - *row));
    const bodies_span run = {{x + lowest_bit(*row), y, z}, {x + lowest_bit(after), y + 1, z + 1}};
    *row &= after;
    return run;
}

/* Goes through the runs of solid voxels in a window. */
typedef struct {
    bodies_span window;
    int y, z;  /* of the present row */
    uint left; /* of that row */
} run_walk;

INLINE run_walk walk_in(bodies_span window) {
    return (run_walk){window, window.high[1], window.high[2] - 1, 0u};
}

/* Moves on to a row that has something left, from the top down. False if there is none. */
INLINE bool find_row(const ground_frame *ground, const uint *solid, run_walk *walk) {
    const bodies_span *window = &walk->window;
    while (walk->left == 0u) {
        const bool wraps = walk->z + 1 >= window->high[2];
        walk->y -= wraps ? 1 : 0;
        walk->z = wraps ? window->low[2] : walk->z + 1;
        if (walk->y < window->low[1])
            return false;
        walk->left = ground_row(ground, solid, window->low[0], walk->y, walk->z,
                                window->high[0] - window->low[0]);
    }
    return true;
}

#endif
