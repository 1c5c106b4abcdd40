/* A shape's core, which is the shape without its radius, and nearest points, in the body's frame.
 * The methods for segments are from Ericson, "Real-Time Collision Detection" (2005), 5.1. */
#ifndef REF_BODIES_NEAREST_H
#define REF_BODIES_NEAREST_H

#include "ref/bodies/algebra.h"

INLINE vec3 point_of(const bodies_hull *hulls, const bodies_shape *solid, int point) {
    return sum3(solid->middle, product3(solid->stretch, HULL_POINT(hulls, solid->hull, point)));
}

/* Corners go round: a face's `count` is its 0 again. */
INLINE vec3 corner_of(const bodies_hull *hulls, const bodies_shape *solid, bodies_face face,
                      int corner) {
    const int index = face.first + (corner == face.count ? 0 : corner);
    return point_of(hulls, solid, HULL_CORNER(hulls, solid->hull, index));
}

typedef struct {
    vec3 from, way;
} segment;

INLINE segment between(vec3 from, vec3 to) {
    return (segment){from, difference3(to, from)};
}

INLINE vec3 along(segment line, float share_of_way) {
    return sum3(line.from, scaled3(line.way, share_of_way));
}

INLINE segment placed(frame pose, segment line) {
    return (segment){out_of(pose, line.from), rotated(pose.rotation, line.way)};
}

/* The core of a sphere or a capsule. */
INLINE segment spine_of(const bodies_shape *solid) {
    return (segment){difference3(solid->middle, solid->stretch),
                     sum3(solid->stretch, solid->stretch)};
}

INLINE segment edge_of(const bodies_hull *hulls, const bodies_shape *solid, int edge) {
    return between(point_of(hulls, solid, HULL_EDGE(hulls, solid->hull, edge).from),
                   point_of(hulls, solid, HULL_EDGE(hulls, solid->hull, edge).to));
}

INLINE vec3 nearest_on_segment(segment line, vec3 point) {
    const float inverse = reciprocal(greater(square3(line.way), SMALLEST_ROOTED));
    return along(line, saturated(dot3(difference3(point, line.from), line.way) * inverse));
}

/* From the point of `a` that is nearest to `b`, to the point of `b` that is nearest to that. */
INLINE segment bridge(segment a, segment b) {
    const vec3 normal = cross3(a.way, b.way);
    const float inverse = reciprocal(greater(square3(normal), SMALLEST_ROOTED));
    const float crossing = dot3(cross3(difference3(b.from, a.from), b.way), normal) * inverse;
    const vec3 on_b = nearest_on_segment(b, along(a, saturated(crossing)));
    return between(nearest_on_segment(a, on_b), on_b);
}

INLINE float height_over(const bodies_hull *hulls, const bodies_shape *solid, bodies_face face,
                         vec3 point) {
    return dot3(face.normal, difference3(point, corner_of(hulls, solid, face, 0)));
}

INLINE bool is_over(const bodies_hull *hulls, const bodies_shape *solid, bodies_face face,
                    vec3 point) {
    for (int corner = 0; corner < face.count; corner++) {
        const segment side = between(corner_of(hulls, solid, face, corner),
                                     corner_of(hulls, solid, face, corner + 1));
        if (dot3(cross3(side.way, face.normal), difference3(point, side.from)) > 0.0f)
            return false;
    }
    return true;
}

static inline vec3 nearest_on_hull(const bodies_hull *hulls, const bodies_shape *solid,
                                   vec3 point) {
    bodies_face highest = HULL_FACE(hulls, solid->hull, 0);
    float height = 0.0f;
    for (int face = 0; face < hulls[solid->hull].face_count; face++) {
        const float over = height_over(hulls, solid, HULL_FACE(hulls, solid->hull, face), point);
        if (over > height) {
            height = over;
            highest = HULL_FACE(hulls, solid->hull, face);
        }
    }
    if (height <= 0.0f || is_over(hulls, solid, highest, point))
        return difference3(point, scaled3(highest.normal, height));
    vec3 nearest = point;
    float least = BODIES_HUGE;
    for (int edge = 0; edge < hulls[solid->hull].edge_count; edge++) {
        const vec3 found = nearest_on_segment(edge_of(hulls, solid, edge), point);
        const float square = square3(difference3(found, point));
        if (square < least) {
            least = square;
            nearest = found;
        }
    }
    return nearest;
}

/* A point inside the core is its own nearest, to the bit. */
INLINE vec3 nearest_on_core(const bodies_hull *hulls, const bodies_shape *solid, vec3 point) {
    if (solid->hull == BODIES_SPHERE)
        return solid->middle;
    if (solid->hull == BODIES_CAPSULE)
        return nearest_on_segment(spine_of(solid), point);
    if (solid->hull == BODIES_BOX)
        return lesser3(greater3(point, difference3(solid->middle, solid->stretch)),
                       sum3(solid->middle, solid->stretch));
    return nearest_on_hull(hulls, solid, point);
}

#endif
