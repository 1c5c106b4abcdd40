/* What a blast does to one shape, in the frame of the shape's body. */
#ifndef REF_BODIES_BLAST_H
#define REF_BODIES_BLAST_H

#include "ref/bodies/nearest.h"

#define PI_FLOAT 3.14159265f
#define AIMLESS 1.42108547e-12f /* m^2: ten float epsilons, squared */

typedef struct {
    vec3 impulse, point;
    bool reached;
} blow;

/* Of the shadow that the shape casts along a unit vector. */
INLINE float area_along(const bodies_hull *hulls, const bodies_shape *solid, vec3 way) {
    const float disc = PI_FLOAT * solid->radius * solid->radius;
    const vec3 size = sum3(solid->stretch, solid->stretch);
    if (solid->hull == BODIES_SPHERE)
        return disc;
    if (solid->hull == BODIES_CAPSULE)
        return disc + (solid->radius + solid->radius) * root(square3(cross3(size, way)));
    if (solid->hull == BODIES_BOX)
        return dot3((vec3){size.y * size.z, size.z * size.x, size.x * size.y},
                    (vec3){magnitude(way.x), magnitude(way.y), magnitude(way.z)});
    float area = 0.0f;
    for (int index = 0; index < hulls[solid->hull].face_count; index++) {
        const bodies_face face = HULL_FACE(hulls, solid->hull, index);
        area += face.area * greater(dot3(face.normal, way), 0.0f);
    }
    return area;
}

/* Range and inside are judged on squares, so that they are exact wherever the numbers are. */
INLINE blow blow_on(const bodies_hull *hulls, const bodies_shape *solid, const bodies_blast *args,
                    vec3 centre) {
    const vec3 to_core = difference3(nearest_on_core(hulls, solid, centre), centre);
    const float square = square3(to_core), range = args->extent + solid->radius;
    if (square > range * range)
        return (blow){ZERO3, centre, false};
    const bool inside = square <= solid->radius * solid->radius;
    const vec3 aim = inside ? difference3(solid->middle, centre) : to_core;
    const float inverse = reciprocal_root(greater(square3(aim), SMALLEST_ROOTED));
    const float gap = inside ? 0.0f : square * inverse - solid->radius;
    const bool aimless = (inside ? square3(aim) : gap * gap) <= AIMLESS;
    const vec3 way = aimless ? (vec3){1.0f, 0.0f, 0.0f} : scaled3(aim, inverse);
    const float scale = saturated(1.0f - (gap - args->radius) * args->inverse_falloff);
    return (blow){scaled3(way, args->strength * area_along(hulls, solid, way) * scale),
                  inside ? solid->middle : sum3(centre, scaled3(way, gap)), true};
}

#endif
