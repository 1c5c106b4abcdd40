// The twin of ref/bodies/core_box.h.
#include "bodies/box.glsl"
#include "bodies/nearest.glsl"

box core_box(bodies_shape solid, frame place) {
    if (solid.hull == BODIES_BOX) {
        vec3 middle = out_of(place, solid.middle);
        vec3 size = ZERO3;
        for (int axis = 0; axis < 3; axis++)
            size = size + magnitude3(rotated(place.rotation, axis_of(axis) * solid.stretch));
        return box(middle - size, middle + size);
    }
    box around = NO_BOX;
    for (int index = 0; index < lane_hulls[solid.hull].point_count; index++) {
        vec3 point = out_of(place, point_of(solid, index));
        around = joined(around, box(point, point));
    }
    return around;
}
