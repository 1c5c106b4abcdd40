/* The separating axis test, after Gregorius, "The Separating Axis Test between Convex Polyhedra"
 * (GDC 2013). Axes are in the frame of `a`, and so is `b_place`. */
#ifndef REF_BODIES_AXES_H
#define REF_BODIES_AXES_H

#include "ref/bodies/nearest.h"

#define PARALLEL 2.5e-5f /* the square of a sine */

/* The two faces of a shape that the other is furthest above. */
typedef struct {
    float gap, next_gap;
    int face, next_face;
} face_axes;

typedef struct {
    float gap;
    vec3 normal;
    int of_a, of_b;
} edge_axis;

INLINE face_axes ranked(face_axes best, float gap, int face) {
    if (gap > best.gap)
        return (face_axes){gap, best.gap, face, best.face};
    return gap > best.next_gap ? (face_axes){best.gap, gap, best.face, face} : best;
}

/* A box's half extents, as vectors. */
typedef struct {
    vec3 x, y, z;
} box_edges;

INLINE box_edges edges_of(const bodies_shape *solid, quaternion rotation) {
    return (box_edges){rotated(rotation, (vec3){solid->stretch.x, 0.0f, 0.0f}),
                       rotated(rotation, (vec3){0.0f, solid->stretch.y, 0.0f}),
                       rotated(rotation, (vec3){0.0f, 0.0f, solid->stretch.z})};
}

INLINE float half_width(box_edges sides, vec3 way) {
    return taxicab((vec3){dot3(sides.x, way), dot3(sides.y, way), dot3(sides.z, way)});
}

static face_axes best_faces(const bodies_hull *hulls, const bodies_shape *a, const bodies_shape *b,
                            frame b_place) {
    const vec3 middle = out_of(b_place, b->middle);
    const box_edges sides = edges_of(b, b_place.rotation);
    face_axes best = {-BODIES_HUGE, -BODIES_HUGE, 0, 0};
    for (int index = 0; index < hulls[a->hull].face_count; index++) {
        const bodies_face face = HULL_FACE(hulls, a->hull, index);
        const vec3 way = {dot3(sides.x, face.normal), dot3(sides.y, face.normal),
                          dot3(sides.z, face.normal)};
        float lowest = b->hull == BODIES_BOX ? -taxicab(way) : BODIES_HUGE;
        for (int point = 0; b->hull != BODIES_BOX && point < hulls[b->hull].point_count; point++)
            lowest = lesser(dot3(way, HULL_POINT(hulls, b->hull, point)), lowest);
        const float height = a->hull == BODIES_BOX
                                 ? dot3(face.normal, difference3(middle, a->middle)) -
                                       dot3(magnitude3(face.normal), a->stretch)
                                 : height_over(hulls, a, face, middle);
        best = ranked(best, height + lowest, index);
    }
    return best;
}

/* Of the cube's four edges along an axis, the one that is furthest that way. */
INLINE int cube_edge(const bodies_hull *hulls, int axis, vec3 way) {
    int best = 0;
    float most = -BODIES_HUGE;
    for (int index = 0; index < hulls[BODIES_BOX].edge_count; index++) {
        const vec3 middle = sum3(hulls[BODIES_BOX].points[hulls[BODIES_BOX].edges[index].from].at,
                                 hulls[BODIES_BOX].points[hulls[BODIES_BOX].edges[index].to].at);
        const float height =
            magnitude(dot3(middle, axis_of(axis))) < 1.0f ? dot3(middle, way) : -BODIES_HUGE;
        best = height > most ? index : best;
        most = greater(height, most);
    }
    return best;
}

/* Two boxes have only nine such axes. The edges are named if the gap is over `needed`. */
INLINE edge_axis best_box_edges(const bodies_hull *hulls, const bodies_shape *a,
                                const bodies_shape *b, frame b_place, float needed) {
    const vec3 offset = difference3(out_of(b_place, b->middle), a->middle);
    const box_edges sides = edges_of(b, b_place.rotation);
    edge_axis best = {-BODIES_HUGE, ZERO3, 0, 0};
    UNROLL
    for (int pairing = 0; pairing < 9; pairing++) {
        const int of_a = pairing / 3, of_b = pairing % 3;
        const vec3 side = of_b == 0 ? sides.x : of_b == 1 ? sides.y : sides.z;
        const vec3 crossed = of_a == 0   ? (vec3){0.0f, -side.z, side.y}
                             : of_a == 1 ? (vec3){side.z, 0.0f, -side.x}
                                         : (vec3){-side.y, side.x, 0.0f};
        const float inverse = reciprocal_root(greater(square3(crossed), SMALLEST_ROOTED));
        const float apart = dot3(crossed, offset);
        const float gap = (magnitude(apart) - dot3(magnitude3(crossed), a->stretch) -
                           half_width(sides, crossed)) *
                          inverse;
        if (gap > best.gap && square3(crossed) >= PARALLEL * square3(side))
            best = (edge_axis){gap, scaled3(crossed, apart < -SMALLEST_ROOTED ? -inverse : inverse),
                               of_a, of_b};
    }
    if (best.gap <= needed)
        return best;
    return (edge_axis){
        best.gap, best.normal, cube_edge(hulls, best.of_a, best.normal),
        cube_edge(hulls, best.of_b, unrotated(b_place.rotation, negated3(best.normal)))};
}

/* Only where the arcs between two edges' face normals cross is their cross product an axis. A
 * capsule's arc is a whole circle. */
INLINE edge_axis best_edges(const bodies_hull *hulls, const bodies_shape *a, const bodies_shape *b,
                            frame b_place) {
    edge_axis best = {-BODIES_HUGE, ZERO3, 0, 0};
    for (int outer = 0; b->hull != BODIES_SPHERE && outer < hulls[b->hull].edge_count; outer++) {
        const segment on_b = placed(b_place, edge_of(hulls, b, outer));
        const bodies_edge b_edge = HULL_EDGE(hulls, b->hull, outer);
        const vec3 b_left =
            rotated(b_place.rotation, HULL_FACE(hulls, b->hull, b_edge.left).normal);
        const vec3 b_right =
            rotated(b_place.rotation, HULL_FACE(hulls, b->hull, b_edge.right).normal);
        for (int inner = 0; inner < hulls[a->hull].edge_count; inner++) {
            const bodies_edge a_edge = HULL_EDGE(hulls, a->hull, inner);
            const vec3 left = HULL_FACE(hulls, a->hull, a_edge.left).normal;
            const vec3 right = HULL_FACE(hulls, a->hull, a_edge.right).normal;
            if (dot3(left, on_b.way) * dot3(right, on_b.way) > -SMALLEST_ROOTED)
                continue;
            const segment on_a = edge_of(hulls, a, inner);
            const vec3 crossed = cross3(on_a.way, on_b.way);
            const vec3 outward =
                dot3(crossed, sum3(left, right)) < 0.0f ? negated3(crossed) : crossed;
            if (dot3(b_left, on_a.way) * dot3(b_right, on_a.way) > SMALLEST_ROOTED ||
                dot3(outward, sum3(b_left, b_right)) > 0.0f ||
                square3(crossed) < PARALLEL * square3(on_a.way) * square3(on_b.way))
                continue;
            const vec3 normal = unit3(outward);
            const float gap = dot3(normal, difference3(on_b.from, on_a.from));
            if (gap > best.gap)
                best = (edge_axis){gap, normal, inner, outer};
        }
    }
    return best;
}

#endif
