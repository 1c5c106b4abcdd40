/* Every shape is convex, so a ray is in it over one stretch. Of the stretches that hold a point,
 * that of the last shape says whether the point is solid or cut away. */
#include "render/solid_rays.h"

#define PARALLEL 1e-10f /* the squared sine under which a ray runs along a cylinder */

typedef struct {
    float from, to;
    bool cut;
} stretch;

static vector point_of(const double at[3]) {
    return (vector){(float)at[0], (float)at[1], (float)at[2]};
}

static void narrow(stretch *inside, float one, float other) {
    const float from = one < other ? one : other, to = one < other ? other : one;
    inside->from = from > inside->from ? from : inside->from;
    inside->to = to < inside->to ? to : inside->to;
}

/* To where `start` + t `way` is within `radius` of the origin. */
static void narrow_to_radius(stretch *inside, vector start, vector way, float radius) {
    const float squared = vector_dot(way, way);
    const float nearest = squared > PARALLEL ? -vector_dot(start, way) / squared : 0;
    const vector passed = vector_plus(start, way, nearest);
    const float room = radius * radius - vector_dot(passed, passed);
    if (room <= 0)
        inside->to = inside->from;
    else if (squared > PARALLEL)
        narrow(inside, nearest - sqrtf(room / squared), nearest + sqrtf(room / squared));
}

/* To where `start` + t `way` is from `low` to `high`. */
static void narrow_to_slab(stretch *inside, float start, float way, float low, float high) {
    if (way != 0)
        narrow(inside, (low - start) / way, (high - start) / way);
    else if (start < low || start > high)
        inside->to = inside->from;
}

static stretch stretch_in(const solid *shape, ray line, float near, float far) {
    const vector from = point_of(shape->from), to = point_of(shape->to),
                 start = vector_plus(line.from, from, -1);
    stretch inside = {near, far, shape->cut};
    if (shape->kind == SOLID_BOX) {
        narrow_to_slab(&inside, line.from.x, line.way.x, from.x, to.x);
        narrow_to_slab(&inside, line.from.y, line.way.y, from.y, to.y);
        narrow_to_slab(&inside, line.from.z, line.way.z, from.z, to.z);
    } else if (shape->kind == SOLID_SPHERE) {
        narrow_to_radius(&inside, start, line.way, (float)shape->radius);
    } else {
        const vector length = vector_plus(to, from, -1), axis = vector_unit(length);
        const float along = vector_dot(start, axis), pace = vector_dot(line.way, axis);
        narrow_to_slab(&inside, along, pace, 0, vector_dot(length, axis));
        narrow_to_radius(&inside, vector_plus(start, axis, -along),
                         vector_plus(line.way, axis, -pace), (float)shape->radius);
    }
    return inside;
}

static bool is_solid_at(const stretch *stretches, size_t count, float distance) {
    for (size_t i = count; i-- > 0;)
        if (distance >= stretches[i].from && distance < stretches[i].to)
            return !stretches[i].cut;
    return false;
}

float solids_first_hit(const solid *solids, size_t count, ray line, float near, float far) {
    stretch stretches[SOLID_MAX_COUNT];
    size_t met = 0;
    for (size_t i = 0; i < count; i++) {
        if (solids[i].cut && !met)
            continue;
        stretches[met] = stretch_in(&solids[i], line, near, far);
        met += stretches[met].from < stretches[met].to;
    }
    float first = far;
    for (size_t i = 0; i < met; i++) {
        const float surface = stretches[i].cut ? stretches[i].to : stretches[i].from;
        if (surface < first && is_solid_at(stretches, met, surface))
            first = surface;
    }
    return first;
}
