/* Separating axis test. The narrow phase's first half: finds the axes that best part each pair's
 * cores, after Gregorius, "The Separating Axis Test between Convex Polyhedra" (GDC 2013), and keeps
 * the pairs that may touch within this substep. The first pass takes pairs with a body that is
 * awake, and the second those of bodies that the first has woken. Axes are in the frame of `a`, and
 * so is `b_place`. */
#include "ref/bodies/nearest.h"

#define PARALLEL 2.5e-5f /* the square of a sine */

typedef struct {
    float gap;
    int face;
} face_axis;

typedef struct {
    float gap;
    vec3 normal;
    int of_a, of_b;
} edge_axis;

static face_axis best_face(const bodies_hull *hulls, const bodies_shape *a, const bodies_shape *b,
                           frame b_place) {
    const vec3 middle = out_of(b_place, b->middle);
    face_axis best = {-BODIES_HUGE, 0};
    for (int index = 0; index < hulls[a->hull].face_count; index++) {
        const bodies_face face = hulls[a->hull].faces[index];
        const vec3 way = product3(unrotated(b_place.rotation, face.normal), b->stretch);
        float lowest = BODIES_HUGE;
        for (int point = 0; point < hulls[b->hull].point_count; point++)
            lowest = lesser(dot3(way, hulls[b->hull].points[point].at), lowest);
        const float gap = height_over(hulls, a, face, middle) + lowest;
        if (gap > best.gap)
            best = (face_axis){gap, index};
    }
    return best;
}

/* Only where the arcs between two edges' face normals cross is their cross product an axis. A
 * capsule's arc is a whole circle. */
INLINE edge_axis best_edge(const bodies_hull *hulls, const bodies_shape *a, const bodies_shape *b,
                           frame b_place) {
    edge_axis best = {-BODIES_HUGE, ZERO3, 0, 0};
    for (int outer = 0; outer < hulls[b->hull].edge_count; outer++) {
        const segment on_b = placed(b_place, edge_of(hulls, b, outer));
        const bodies_edge b_edge = hulls[b->hull].edges[outer];
        const vec3 b_left = rotated(b_place.rotation, hulls[b->hull].faces[b_edge.left].normal);
        const vec3 b_right = rotated(b_place.rotation, hulls[b->hull].faces[b_edge.right].normal);
        for (int inner = 0; inner < hulls[a->hull].edge_count; inner++) {
            const vec3 left = hulls[a->hull].faces[hulls[a->hull].edges[inner].left].normal;
            const vec3 right = hulls[a->hull].faces[hulls[a->hull].edges[inner].right].normal;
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

INLINE bool is_due(const bodies_separate_lanes *lane, const bodies_params *args, int a, int b) {
    const bool wakeful = lane->movers[a].was_awake != 0 || lane->movers[b].was_awake != 0;
    if (args->pass == BODIES_OF_WAKEFUL)
        return wakeful;
    return !wakeful && ((lane->island[a] == BODIES_AWAKE && lane->movers[a].inverse_mass > 0.0f) ||
                        (lane->island[b] == BODIES_AWAKE && lane->movers[b].inverse_mass > 0.0f));
}

/* How far apart two bodies may be and still meet within the substep. */
INLINE float margin_of(const bodies_params *args, const bodies_mover *a, const bodies_mover *b) {
    const float speed = root(square3(difference3(a->velocity, b->velocity))) +
                        root(square3(a->spin)) * a->reach + root(square3(b->spin)) * b->reach;
    return BODIES_MARGIN + speed * args->step;
}

/* Writes a parting at `at`, unless the shapes are too far apart. */
INLINE bool measure(const bodies_separate_lanes *lane, const bodies_params *args, int first,
                    int second, int at) {
    const bodies_shape *a = &lane->shapes[first];
    const bodies_shape *b = &lane->shapes[second];
    if (!is_due(lane, args, a->body, b->body))
        return false;
    const frame a_world = load_frame(lane->pose, args->stride, a->body);
    const frame b_world = load_frame(lane->pose, args->stride, b->body);
    const frame b_place = seen_from(a_world, b_world);
    const float limit =
        a->radius + b->radius + margin_of(args, &lane->movers[a->body], &lane->movers[b->body]);
    const face_axis of_a = best_face(lane->hulls, a, b, b_place);
    const face_axis of_b = best_face(lane->hulls, b, a, seen_from(b_world, a_world));
    const float face_gap = greater(of_a.gap, of_b.gap);
    if (face_gap > limit)
        return false;
    const edge_axis crossing = best_edge(lane->hulls, a, b, b_place);
    const bool flipped = of_b.gap > of_a.gap + BODIES_FACE_BIAS;
    lane->partings[at] = (bodies_separating_axes){crossing.normal, crossing.gap,
                                                  crossing.of_a,   crossing.of_b,
                                                  face_gap,        flipped ? of_b.face : of_a.face,
                                                  flipped ? 1 : 0, first,
                                                  second,          limit};
    return true;
}

REF_STAGE(bodies, separate, 128) {
    for (int shape = work.begin; shape < work.end; shape++) {
        int count = 0;
        for (int slot = 0; slot < lane->pair_count[shape]; slot++) {
            const int other = lane->pairs[slot * args->shapes + shape];
            const int own_hull = lane->shapes[shape].hull, other_hull = lane->shapes[other].hull;
            /* The same way round whichever owns the pair, so that its memory stays good. */
            const bool leads = own_hull == other_hull ? shape < other : own_hull > other_hull;
            if (measure(lane, args, leads ? shape : other, leads ? other : shape,
                        count * args->shapes + shape))
                count++;
        }
        lane->parting_count[shape] = count;
    }
}
