// The twin of ref/bodies/distance.h.
#ifndef BODIES_DISTANCE_GLSL
#define BODIES_DISTANCE_GLSL

#include "bodies/nearest.glsl"

#define GJK_ROUNDS 16
#define GJK_NEARNESS 0.98

vec3 support(bodies_shape solid, vec3 way) {
    if (solid.hull == BODIES_BOX) {
        vec3 size = solid.stretch - vec3(BODIES_SLOP);
        return solid.middle + vec3(way.x < -SMALLEST_ROOTED ? -size.x : size.x,
                                   way.y < -SMALLEST_ROOTED ? -size.y : size.y,
                                   way.z < -SMALLEST_ROOTED ? -size.z : size.z);
    }
    vec3 skin = vec3(solid.hull < BODIES_BOX ? 0.0 : BODIES_SLOP);
    vec3 furthest = ZERO3;
    float most = -BODIES_HUGE;
    for (int index = 0; index < lane_hulls[solid.hull].point_count; index++) {
        vec3 outer = solid.stretch * HULL_POINT(lane_hulls, solid.hull, index);
        vec3 point = outer - within3(outer, skin);
        float height = dot3(way, point);
        furthest = height > most ? point : furthest;
        most = greater(height, most);
    }
    return solid.middle + furthest;
}

float skinned_radius(bodies_shape solid) {
    return greater(solid.radius - BODIES_SLOP, 0.0);
}

struct simplex {
    vec3 p, q, r;
    int count;
    vec3 nearest;
};

simplex segment_simplex(vec3 p, vec3 q) {
    vec3 way = q - p;
    if (dot3(p, way) > -SMALLEST_ROOTED)
        return simplex(p, p, p, 1, p);
    if (dot3(q, way) < SMALLEST_ROOTED)
        return simplex(q, q, q, 1, q);
    float inverse = reciprocal(greater(square3(way), SMALLEST_ROOTED));
    return simplex(p, q, q, 2, cross3(way, cross3(p, way)) * inverse);
}

simplex nearer(simplex a, simplex b) {
    return square3(b.nearest) + SMALLEST_ROOTED < square3(a.nearest) ? b : a;
}

simplex triangle_simplex(vec3 p, vec3 q, vec3 r) {
    vec3 pq = q - p, qr = r - q, rp = p - r;
    vec3 normal = cross3(rp, pq);
    float inside = lesser(lesser(dot3(normal, cross3(p, pq)), dot3(normal, cross3(q, qr))),
                          dot3(normal, cross3(r, rp)));
    if (inside < -SMALLEST_ROOTED || square3(normal) < SMALLEST_ROOTED)
        return nearer(segment_simplex(p, q), segment_simplex(p, r));
    return simplex(p, q, r, 3, normal * (dot3(normal, p) * reciprocal(square3(normal))));
}

simplex grown(simplex old, vec3 point) {
    simplex best =
        old.count == 0 ? simplex(point, point, point, 1, point) : segment_simplex(point, old.p);
    int faces = old.count < 2 ? 0 : 2 * old.count - 3;
    for (int face = 0; face < faces; face++)
        best = nearer(
            best, triangle_simplex(point, face == 2 ? old.q : old.p, face == 0 ? old.q : old.r));
    return best;
}

struct separation {
    vec3 normal;
    float level, gap;
};

vec3 first_normal(bodies_shape a, vec3 b_middle) {
    vec3 offset = b_middle - a.middle;
    vec3 outside = offset - within3(offset, a.stretch);
    vec3 way = a.hull == BODIES_BOX && square3(outside) > SMALLEST_ROOTED ? outside : offset;
    return square3(way) > SMALLEST_ROOTED ? unit3(way) : axis_of(0);
}

separation separation_of(bodies_shape a, bodies_shape b, frame b_place, int rounds) {
    float radii = skinned_radius(a) + skinned_radius(b);
    vec3 normal = first_normal(a, out_of(b_place, b.middle));
    separation best = {normal, 0.0, -BODIES_HUGE};
    simplex corners = {ZERO3, ZERO3, ZERO3, 0, ZERO3};
    float least = BODIES_HUGE;
    for (int tried = 0; tried < rounds; tried++) {
        vec3 on_a = support(a, normal);
        vec3 on_b = out_of(b_place, support(b, unrotated(b_place.rotation, -normal)));
        float gap = dot3(normal, on_b - on_a) - radii;
        if (gap > best.gap)
            best = separation(normal, dot3(normal, on_a) + radii, gap);
        if (tried + 1 == rounds)
            break;
        corners = grown(corners, on_b - on_a);
        float square = square3(corners.nearest);
        if (square >= least || square < SMALLEST_ROOTED)
            break;
        float inverse = reciprocal_root(square);
        if (best.gap >= GJK_NEARNESS * (square * inverse - radii))
            break;
        least = square;
        normal = corners.nearest * inverse;
    }
    return best;
}

#endif
