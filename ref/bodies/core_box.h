/* The axis-aligned box around a shape's core. */
#ifndef REF_BODIES_CORE_BOX_H
#define REF_BODIES_CORE_BOX_H

#include "ref/bodies/box.h"
#include "ref/bodies/nearest.h"

INLINE box core_box(const bodies_hull *hulls, const bodies_shape *solid, frame place) {
    if (solid->hull == BODIES_BOX) {
        const vec3 middle = out_of(place, solid->middle);
        vec3 size = ZERO3;
        for (int axis = 0; axis < 3; axis++)
            size = sum3(
                size, magnitude3(rotated(place.rotation, product3(axis_of(axis), solid->stretch))));
        return (box){difference3(middle, size), sum3(middle, size)};
    }
    box around = NO_BOX;
    for (int index = 0; index < hulls[solid->hull].point_count; index++) {
        const vec3 point = out_of(place, point_of(hulls, solid, index));
        around = joined(around, (box){point, point});
    }
    return around;
}

#endif
