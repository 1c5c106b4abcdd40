// The twin of ref/bodies/nearest.h.
#ifndef BODIES_NEAREST_GLSL
#define BODIES_NEAREST_GLSL

#include "bodies/algebra.glsl"

vec3 point_of(bodies_shape solid, int point) {
    return solid.middle + solid.stretch * HULL_POINT(lane_hulls, solid.hull, point);
}

vec3 corner_of(bodies_shape solid, bodies_face face, int corner) {
    int index = face.first + (corner == face.count ? 0 : corner);
    return point_of(solid, HULL_CORNER(lane_hulls, solid.hull, index));
}

struct segment {
    vec3 from, way;
};

segment between(vec3 from, vec3 to) {
    return segment(from, to - from);
}

vec3 along(segment line, float share_of_way) {
    return line.from + line.way * share_of_way;
}

segment placed(frame pose, segment line) {
    return segment(out_of(pose, line.from), rotated(pose.rotation, line.way));
}

segment spine_of(bodies_shape solid) {
    return segment(solid.middle - solid.stretch, solid.stretch + solid.stretch);
}

segment edge_of(bodies_shape solid, int edge) {
    return between(point_of(solid, HULL_EDGE(lane_hulls, solid.hull, edge).from),
                   point_of(solid, HULL_EDGE(lane_hulls, solid.hull, edge).to));
}

vec3 nearest_on_segment(segment line, vec3 point) {
    float inverse = reciprocal(greater(square3(line.way), SMALLEST_ROOTED));
    return along(line, saturated(dot3(point - line.from, line.way) * inverse));
}

segment bridge(segment a, segment b) {
    vec3 normal = cross3(a.way, b.way);
    float inverse = reciprocal(greater(square3(normal), SMALLEST_ROOTED));
    float crossing = dot3(cross3(b.from - a.from, b.way), normal) * inverse;
    vec3 on_b = nearest_on_segment(b, along(a, saturated(crossing)));
    return between(nearest_on_segment(a, on_b), on_b);
}

float height_over(bodies_shape solid, bodies_face face, vec3 point) {
    return dot3(face.normal, point - corner_of(solid, face, 0));
}

bool is_over(bodies_shape solid, bodies_face face, vec3 point) {
    for (int corner = 0; corner < face.count; corner++) {
        segment side = between(corner_of(solid, face, corner), corner_of(solid, face, corner + 1));
        if (dot3(cross3(side.way, face.normal), point - side.from) > 0.0)
            return false;
    }
    return true;
}

vec3 nearest_on_hull(bodies_shape solid, vec3 point) {
    bodies_face highest = HULL_FACE(lane_hulls, solid.hull, 0);
    float height = 0.0;
    for (int face = 0; face < lane_hulls[solid.hull].face_count; face++) {
        float over = height_over(solid, HULL_FACE(lane_hulls, solid.hull, face), point);
        if (over > height) {
            height = over;
            highest = HULL_FACE(lane_hulls, solid.hull, face);
        }
    }
    if (height <= 0.0 || is_over(solid, highest, point))
        return point - highest.normal * height;
    vec3 nearest = point;
    float least = BODIES_HUGE;
    for (int edge = 0; edge < lane_hulls[solid.hull].edge_count; edge++) {
        vec3 found = nearest_on_segment(edge_of(solid, edge), point);
        float square = square3(found - point);
        if (square < least) {
            least = square;
            nearest = found;
        }
    }
    return nearest;
}

vec3 nearest_on_core(bodies_shape solid, vec3 point) {
    if (solid.hull == BODIES_SPHERE)
        return solid.middle;
    if (solid.hull == BODIES_CAPSULE)
        return nearest_on_segment(spine_of(solid), point);
    if (solid.hull == BODIES_BOX)
        return lesser3(greater3(point, solid.middle - solid.stretch), solid.middle + solid.stretch);
    return nearest_on_hull(solid, point);
}

#endif
