// The twin of ref/bodies/axes.h.
#ifndef BODIES_AXES_GLSL
#define BODIES_AXES_GLSL

#include "bodies/nearest.glsl"

#define PARALLEL 2.5e-5

struct face_axes {
    float gap, next_gap;
    int face, next_face;
};

struct edge_axis {
    float gap;
    vec3 normal;
    int of_a, of_b;
};

face_axes ranked(face_axes best, float gap, int face) {
    if (gap > best.gap)
        return face_axes(gap, best.gap, face, best.face);
    return gap > best.next_gap ? face_axes(best.gap, gap, best.face, face) : best;
}

struct box_edges {
    vec3 x, y, z;
};

box_edges edges_of(bodies_shape solid, quaternion rotation) {
    return box_edges(rotated(rotation, vec3(solid.stretch.x, 0.0, 0.0)),
                     rotated(rotation, vec3(0.0, solid.stretch.y, 0.0)),
                     rotated(rotation, vec3(0.0, 0.0, solid.stretch.z)));
}

float half_width(box_edges sides, vec3 way) {
    return taxicab(vec3(dot3(sides.x, way), dot3(sides.y, way), dot3(sides.z, way)));
}

face_axes best_faces(bodies_shape a, bodies_shape b, frame b_place) {
    vec3 middle = out_of(b_place, b.middle);
    box_edges sides = edges_of(b, b_place.rotation);
    face_axes best = {-BODIES_HUGE, -BODIES_HUGE, 0, 0};
    for (int index = 0; index < lane_hulls[a.hull].face_count; index++) {
        bodies_face face = HULL_FACE(lane_hulls, a.hull, index);
        vec3 way = {dot3(sides.x, face.normal), dot3(sides.y, face.normal),
                    dot3(sides.z, face.normal)};
        float lowest = b.hull == BODIES_BOX ? -taxicab(way) : BODIES_HUGE;
        for (int point = 0; b.hull != BODIES_BOX && point < lane_hulls[b.hull].point_count; point++)
            lowest = lesser(dot3(way, HULL_POINT(lane_hulls, b.hull, point)), lowest);
        float height = a.hull == BODIES_BOX ? dot3(face.normal, middle - a.middle) -
                                                  dot3(magnitude3(face.normal), a.stretch)
                                            : height_over(a, face, middle);
        best = ranked(best, height + lowest, index);
    }
    return best;
}

int cube_edge(int axis, vec3 way) {
    int best = 0;
    float most = -BODIES_HUGE;
    for (int index = 0; index < lane_hulls[BODIES_BOX].edge_count; index++) {
        vec3 middle = lane_hulls[BODIES_BOX].points[lane_hulls[BODIES_BOX].edges[index].from].at +
                      lane_hulls[BODIES_BOX].points[lane_hulls[BODIES_BOX].edges[index].to].at;
        float height =
            magnitude(dot3(middle, axis_of(axis))) < 1.0 ? dot3(middle, way) : -BODIES_HUGE;
        best = height > most ? index : best;
        most = greater(height, most);
    }
    return best;
}

edge_axis best_box_edges(bodies_shape a, bodies_shape b, frame b_place, float needed) {
    vec3 offset = out_of(b_place, b.middle) - a.middle;
    box_edges sides = edges_of(b, b_place.rotation);
    edge_axis best = {-BODIES_HUGE, ZERO3, 0, 0};
    for (int pairing = 0; pairing < 9; pairing++) {
        int of_a = pairing / 3, of_b = pairing % 3;
        vec3 side = of_b == 0 ? sides.x : of_b == 1 ? sides.y : sides.z;
        vec3 crossed = of_a == 0   ? vec3(0.0, -side.z, side.y)
                       : of_a == 1 ? vec3(side.z, 0.0, -side.x)
                                   : vec3(-side.y, side.x, 0.0);
        float inverse = reciprocal_root(greater(square3(crossed), SMALLEST_ROOTED));
        float apart = dot3(crossed, offset);
        float gap =
            (magnitude(apart) - dot3(magnitude3(crossed), a.stretch) - half_width(sides, crossed)) *
            inverse;
        if (gap > best.gap && square3(crossed) >= PARALLEL * square3(side))
            best = edge_axis(gap, crossed * (apart < -SMALLEST_ROOTED ? -inverse : inverse), of_a,
                             of_b);
    }
    if (best.gap <= needed)
        return best;
    return edge_axis(best.gap, best.normal, cube_edge(best.of_a, best.normal),
                     cube_edge(best.of_b, unrotated(b_place.rotation, -best.normal)));
}

edge_axis best_edges(bodies_shape a, bodies_shape b, frame b_place) {
    edge_axis best = {-BODIES_HUGE, ZERO3, 0, 0};
    for (int outer = 0; b.hull != BODIES_SPHERE && outer < lane_hulls[b.hull].edge_count; outer++) {
        segment on_b = placed(b_place, edge_of(b, outer));
        bodies_edge b_edge = HULL_EDGE(lane_hulls, b.hull, outer);
        vec3 b_left = rotated(b_place.rotation, HULL_FACE(lane_hulls, b.hull, b_edge.left).normal);
        vec3 b_right =
            rotated(b_place.rotation, HULL_FACE(lane_hulls, b.hull, b_edge.right).normal);
        for (int inner = 0; inner < lane_hulls[a.hull].edge_count; inner++) {
            bodies_edge a_edge = HULL_EDGE(lane_hulls, a.hull, inner);
            vec3 left = HULL_FACE(lane_hulls, a.hull, a_edge.left).normal;
            vec3 right = HULL_FACE(lane_hulls, a.hull, a_edge.right).normal;
            if (dot3(left, on_b.way) * dot3(right, on_b.way) > -SMALLEST_ROOTED)
                continue;
            segment on_a = edge_of(a, inner);
            vec3 crossed = cross3(on_a.way, on_b.way);
            vec3 outward = dot3(crossed, left + right) < 0.0 ? -crossed : crossed;
            if (dot3(b_left, on_a.way) * dot3(b_right, on_a.way) > SMALLEST_ROOTED ||
                dot3(outward, b_left + b_right) > 0.0 ||
                square3(crossed) < PARALLEL * square3(on_a.way) * square3(on_b.way))
                continue;
            vec3 normal = unit3(outward);
            float gap = dot3(normal, on_b.from - on_a.from);
            if (gap > best.gap)
                best = edge_axis(gap, normal, inner, outer);
        }
    }
    return best;
}

#endif
