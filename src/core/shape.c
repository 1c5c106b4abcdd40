#include "core/shape.h"

#include <math.h>
#include <string.h>

#define FAR 1e6
#define POINT(key_name, member)                                                                 \
    {                                                                                           \
        .name = (key_name), .type = KEY_NUMBER, .offset = offsetof(shape, member), .min = -FAR, \
        .max = FAR, .length = 2, .required = true, .unit = "m"                                  \
    }
#define RADIUS \
    { KEY(shape, radius, KEY_NUMBER), 1e-6, FAR, .required = true, .unit = "m" }

const key shape_tables[][4] = {
    [SHAPE_BOX] = {POINT("min", from), POINT("max", to)},
    [SHAPE_DISC] = {POINT("center", from), RADIUS},
    [SHAPE_CAPSULE] = {POINT("from", from), POINT("to", to), RADIUS},
};

bool shape_read(shape_nodes given, place owner, shape *result, failure *why) {
    const node *const by_kind[] = {given.box, given.disc, given.capsule};
    const node *chosen = NULL;
    for (shape_kind kind = SHAPE_BOX; kind <= SHAPE_CAPSULE; kind++) {
        if (!by_kind[kind])
            continue;
        if (chosen)
            return REFUSE(by_kind[kind]->key_at, why,
                          "two shapes; give one of box, disc or capsule");
        chosen = by_kind[kind];
        *result = (shape){.kind = kind, .at = chosen->at};
    }
    if (!chosen)
        return REFUSE(owner, why, "no shape; give one of box, disc or capsule");
    if (!keys_read(chosen, shape_tables[result->kind], result, why))
        return false;
    if (result->kind == SHAPE_DISC)
        memcpy(result->to, result->from, sizeof result->to);
    if (shape_thickness(result) <= 0)
        return REFUSE(chosen->at, why, "the box is empty; max must exceed min in x and in y");
    return true;
}

static double length(double x, double y) {
    return sqrt(x * x + y * y); /* correctly rounded everywhere, which hypot is not */
}

double shape_distance(const shape *outline, double x, double y) {
    const double *from = outline->from, *to = outline->to;
    if (outline->kind == SHAPE_BOX) {
        const double out_x = fmax(from[0] - x, x - to[0]), out_y = fmax(from[1] - y, y - to[1]);
        return length(fmax(out_x, 0), fmax(out_y, 0)) + fmin(fmax(out_x, out_y), 0);
    }
    const double axis_x = to[0] - from[0], axis_y = to[1] - from[1];
    const double squared = axis_x * axis_x + axis_y * axis_y;
    const double reach = (x - from[0]) * axis_x + (y - from[1]) * axis_y;
    const double along = squared > 0 ? fmin(fmax(reach / squared, 0), 1) : 0;
    return length(x - from[0] - along * axis_x, y - from[1] - along * axis_y) - outline->radius;
}

bounds shape_bounds(const shape *outline) {
    bounds result;
    for (int axis = 0; axis < 2; axis++) {
        result.min[axis] = fmin(outline->from[axis], outline->to[axis]) - outline->radius;
        result.max[axis] = fmax(outline->from[axis], outline->to[axis]) + outline->radius;
    }
    return result;
}

double shape_thickness(const shape *outline) {
    if (outline->kind != SHAPE_BOX)
        return 2 * outline->radius;
    return fmin(outline->to[0] - outline->from[0], outline->to[1] - outline->from[1]);
}
