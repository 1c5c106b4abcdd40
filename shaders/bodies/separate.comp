// Separating axis test.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_params, BODIES_SEPARATE)

#include "bodies/nearest.glsl"

#define PARALLEL 2.5e-5

struct face_axis {
    float gap;
    int face;
};

struct edge_axis {
    float gap;
    vec3 normal;
    int of_a, of_b;
};

face_axis best_face(bodies_shape a, bodies_shape b, frame b_place) {
    vec3 middle = out_of(b_place, b.middle);
    face_axis best = face_axis(-BODIES_HUGE, 0);
    for (int index = 0; index < lane_hulls[a.hull].face_count; index++) {
        bodies_face face = lane_hulls[a.hull].faces[index];
        vec3 way = unrotated(b_place.rotation, face.normal) * b.stretch;
        float lowest = BODIES_HUGE;
        for (int point = 0; point < lane_hulls[b.hull].point_count; point++)
            lowest = lesser(dot3(way, lane_hulls[b.hull].points[point].at), lowest);
        float gap = height_over(a, face, middle) + lowest;
        if (gap > best.gap)
            best = face_axis(gap, index);
    }
    return best;
}

edge_axis best_edge(bodies_shape a, bodies_shape b, frame b_place) {
    edge_axis best = edge_axis(-BODIES_HUGE, ZERO3, 0, 0);
    for (int outer = 0; outer < lane_hulls[b.hull].edge_count; outer++) {
        segment on_b = placed(b_place, edge_of(b, outer));
        bodies_edge b_edge = lane_hulls[b.hull].edges[outer];
        vec3 b_left = rotated(b_place.rotation, lane_hulls[b.hull].faces[b_edge.left].normal);
        vec3 b_right = rotated(b_place.rotation, lane_hulls[b.hull].faces[b_edge.right].normal);
        for (int inner = 0; inner < lane_hulls[a.hull].edge_count; inner++) {
            vec3 left = lane_hulls[a.hull].faces[lane_hulls[a.hull].edges[inner].left].normal;
            vec3 right = lane_hulls[a.hull].faces[lane_hulls[a.hull].edges[inner].right].normal;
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

bool is_due(int a, int b) {
    bool wakeful = lane_movers[a].was_awake != 0 || lane_movers[b].was_awake != 0;
    if (args.pass == BODIES_OF_WAKEFUL)
        return wakeful;
    return !wakeful && ((lane_island[a] == BODIES_AWAKE && lane_movers[a].inverse_mass > 0.0) ||
                        (lane_island[b] == BODIES_AWAKE && lane_movers[b].inverse_mass > 0.0));
}

float margin_of(bodies_mover a, bodies_mover b) {
    float speed = root(square3(a.velocity - b.velocity)) + root(square3(a.spin)) * a.reach +
                  root(square3(b.spin)) * b.reach;
    return BODIES_MARGIN + speed * args.step;
}

bool measure(int first, int second, int at) {
    bodies_shape a = lane_shapes[first];
    bodies_shape b = lane_shapes[second];
    if (!is_due(a.body, b.body))
        return false;
    frame a_world = LOAD_FRAME(lane_pose, args.stride, a.body);
    frame b_world = LOAD_FRAME(lane_pose, args.stride, b.body);
    frame b_place = seen_from(a_world, b_world);
    float limit = a.radius + b.radius + margin_of(lane_movers[a.body], lane_movers[b.body]);
    face_axis of_a = best_face(a, b, b_place);
    face_axis of_b = best_face(b, a, seen_from(b_world, a_world));
    float face_gap = greater(of_a.gap, of_b.gap);
    if (face_gap > limit)
        return false;
    edge_axis crossing = best_edge(a, b, b_place);
    bool flipped = of_b.gap > of_a.gap + BODIES_FACE_BIAS;
    lane_partings[at] = bodies_separating_axes(
        crossing.normal, crossing.gap, crossing.of_a, crossing.of_b, face_gap,
        flipped ? of_b.face : of_a.face, flipped ? 1 : 0, first, second, limit);
    return true;
}

void main() {
    int shape = this_element();
    if (shape >= element_count)
        return;
    int count = 0;
    for (int slot = 0; slot < lane_pair_count[shape]; slot++) {
        int other = lane_pairs[slot * args.shapes + shape];
        int own_hull = lane_shapes[shape].hull, other_hull = lane_shapes[other].hull;

        bool leads = own_hull == other_hull ? shape < other : own_hull > other_hull;
        if (measure(leads ? shape : other, leads ? other : shape, count * args.shapes + shape))
            count++;
    }
    lane_parting_count[shape] = count;
}
