/* The distance between two shapes, by Gilbert, Johnson and Keerthi's method (1988), in the frame of
 * `a`. Each shape is taken without a skin of BODIES_SLOP, so shapes that rest on each other are
 * apart. */
#ifndef REF_BODIES_DISTANCE_H
#define REF_BODIES_DISTANCE_H

#include "ref/bodies/nearest.h"

#define GJK_ROUNDS 16
#define GJK_NEARNESS 0.98f /* share of the distance that the plane found must part them by */

/* The point of the shape's core that is furthest that way. A round shape loses its skin from its
 * radius. */
INLINE vec3 support(const bodies_hull *hulls, const bodies_shape *solid, vec3 way) {
    if (solid->hull == BODIES_BOX) {
        const vec3 size = difference3(solid->stretch, all3(BODIES_SLOP));
        return sum3(solid->middle, (vec3){way.x < -SMALLEST_ROOTED ? -size.x : size.x,
                                          way.y < -SMALLEST_ROOTED ? -size.y : size.y,
                                          way.z < -SMALLEST_ROOTED ? -size.z : size.z});
    }
    const vec3 skin = all3(solid->hull < BODIES_BOX ? 0.0f : BODIES_SLOP);
    vec3 furthest = ZERO3;
    float most = -BODIES_HUGE;
    for (int index = 0; index < hulls[solid->hull].point_count; index++) {
        const vec3 outer = product3(solid->stretch, HULL_POINT(hulls, solid->hull, index));
        const vec3 point = difference3(outer, within3(outer, skin));
        const float height = dot3(way, point);
        furthest = height > most ? point : furthest;
        most = greater(height, most);
    }
    return sum3(solid->middle, furthest);
}

INLINE float skinned_radius(const bodies_shape *solid) {
    return greater(solid->radius - BODIES_SLOP, 0.0f);
}

/* Up to three points of `b` less `a`, and the point between them that is nearest to 0. */
typedef struct {
    vec3 p, q, r;
    int count;
    vec3 nearest;
} simplex;

/* By cross products, which keep the direction true beside a long edge. */
INLINE simplex segment_simplex(vec3 p, vec3 q) {
    const vec3 way = difference3(q, p);
    if (dot3(p, way) > -SMALLEST_ROOTED)
        return (simplex){p, p, p, 1, p};
    if (dot3(q, way) < SMALLEST_ROOTED)
        return (simplex){q, q, q, 1, q};
    const float inverse = reciprocal(greater(square3(way), SMALLEST_ROOTED));
    return (simplex){p, q, q, 2, scaled3(cross3(way, cross3(p, way)), inverse)};
}

INLINE simplex nearer(simplex a, simplex b) {
    return square3(b.nearest) + SMALLEST_ROOTED < square3(a.nearest) ? b : a;
}

/* The newest point is `p`, so the edge that lacks it is no answer. */
static simplex triangle_simplex(vec3 p, vec3 q, vec3 r) {
    const vec3 pq = difference3(q, p), qr = difference3(r, q), rp = difference3(p, r);
    const vec3 normal = cross3(rp, pq);
    const float inside = lesser(lesser(dot3(normal, cross3(p, pq)), dot3(normal, cross3(q, qr))),
                                dot3(normal, cross3(r, rp)));
    if (inside < -SMALLEST_ROOTED || square3(normal) < SMALLEST_ROOTED)
        return nearer(segment_simplex(p, q), segment_simplex(p, r));
    return (simplex){p, q, r, 3, scaled3(normal, dot3(normal, p) * reciprocal(square3(normal)))};
}

INLINE simplex grown(simplex old, vec3 point) {
    simplex best =
        old.count == 0 ? (simplex){point, point, point, 1, point} : segment_simplex(point, old.p);
    const int faces = old.count < 2 ? 0 : 2 * old.count - 3;
    for (int face = 0; face < faces; face++)
        best = nearer(
            best, triangle_simplex(point, face == 2 ? old.q : old.p, face == 0 ? old.q : old.r));
    return best;
}

/* A plane that `a` lies under. The core of `b` is `gap` above it, which is under 0 if they overlap.
 */
typedef struct {
    vec3 normal;
    float level, gap;
} separation;

/* A guess at the normal, which is right wherever `b` is over a face of a box. */
INLINE vec3 first_normal(const bodies_shape *a, vec3 b_middle) {
    const vec3 offset = difference3(b_middle, a->middle);
    const vec3 outside = difference3(offset, within3(offset, a->stretch));
    const vec3 way = a->hull == BODIES_BOX && square3(outside) > SMALLEST_ROOTED ? outside : offset;
    return square3(way) > SMALLEST_ROOTED ? unit3(way) : axis_of(0);
}

static separation separation_of(const bodies_hull *hulls, const bodies_shape *a,
                                const bodies_shape *b, frame b_place, int rounds) {
    const float radii = skinned_radius(a) + skinned_radius(b);
    vec3 normal = first_normal(a, out_of(b_place, b->middle));
    separation best = {normal, 0.0f, -BODIES_HUGE};
    simplex corners = {ZERO3, ZERO3, ZERO3, 0, ZERO3};
    float least = BODIES_HUGE;
    for (int tried = 0; tried < rounds; tried++) {
        const vec3 on_a = support(hulls, a, normal);
        const vec3 on_b =
            out_of(b_place, support(hulls, b, unrotated(b_place.rotation, negated3(normal))));
        const float gap = dot3(normal, difference3(on_b, on_a)) - radii;
        if (gap > best.gap)
            best = (separation){normal, dot3(normal, on_a) + radii, gap};
        if (tried + 1 == rounds)
            break;
        corners = grown(corners, difference3(on_b, on_a));
        const float square = square3(corners.nearest);
        if (square >= least || square < SMALLEST_ROOTED)
            break;
        const float inverse = reciprocal_root(square);
        if (best.gap >= GJK_NEARNESS * (square * inverse - radii))
            break;
        least = square;
        normal = scaled3(corners.nearest, inverse);
    }
    return best;
}

#endif
