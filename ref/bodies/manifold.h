/* Where two shapes touch, after Gregorius, "Robust Contact Creation for Physics Simulations" (GDC
 * 2015). The result is in the frame of `a`, whose kind is no simpler than that of `b`. */
#ifndef REF_BODIES_MANIFOLD_H
#define REF_BODIES_MANIFOLD_H

#include "ref/bodies/nearest.h"
#include "systems/bodies/collision_layout.h"

#define FLAT 0.995f /* the cosine within which a capsule lies on a face, or along another */
/* 1 - FLAT in float: the cosine under which two ways are at right angles. */
#define SQUARE_TO 4.99999523e-3f
#define LEAST_MERIT 2.5e-5f /* m^2: BODIES_SLOP squared */
#define DEPTH_WEIGHT 16.0f  /* of a point's depth, against its place, in choosing the first */

/* Points of the core of one shape, over a plane through the core of the other. They are kept in a
 * lane: some drivers take minutes to compile a shader that indexes an array of its own. */
typedef struct {
    vec3 normal, base;
    int count;
    int first, spare; /* words of that lane: where the points begin, and room for as many again */
    int pitch;        /* words from one point to the next */
} polygon;

INLINE vec3 point_at(const float *polygons, const polygon *found, int index) {
    return load_vector(polygons, 1, found->first + found->pitch * index);
}

INLINE void put_point(float *polygons, const polygon *found, int index, vec3 point) {
    store_vector(polygons, 1, found->first + found->pitch * index, point);
}

INLINE void add_point(float *polygons, polygon *found, vec3 point) {
    put_point(polygons, found, found->count, point);
    found->count++;
}

INLINE float height_of(const polygon *found, vec3 point) {
    return dot3(found->normal, difference3(point, found->base));
}

/* Keeps what is behind a plane, by Sutherland and Hodgman's method. */
static void clip(float *polygons, polygon *found, vec3 base, vec3 outward) {
    polygon kept = {found->normal, found->base, 0, found->spare, found->first, found->pitch};
    for (int index = 0; index < found->count && kept.count < BODIES_MAX_POLYGON - 1; index++) {
        const vec3 from = point_at(polygons, found, index);
        const vec3 to = point_at(polygons, found, index + 1 == found->count ? 0 : index + 1);
        const float out_from = dot3(outward, difference3(from, base));
        const float out_to = dot3(outward, difference3(to, base));
        if (out_from <= 0.0f)
            add_point(polygons, &kept, from);
        if ((out_from <= 0.0f) != (out_to <= 0.0f)) {
            const float whole = greater(magnitude(out_from - out_to), SMALLEST_ROOTED);
            add_point(polygons, &kept,
                      along(between(from, to), magnitude(out_from) * reciprocal(whole)));
        }
    }
    *found = kept;
}

/* The face of `b` that most opposes the normal, or else its whole core. */
INLINE void take_incident(const bodies_hull *hulls, float *polygons, polygon *found,
                          const bodies_shape *b, frame b_place) {
    const vec3 normal = unrotated(b_place.rotation, found->normal);
    int opposed = 0;
    float least = BODIES_HUGE;
    for (int index = 0; index < hulls[b->hull].face_count; index++) {
        const float facing = dot3(HULL_FACE(hulls, b->hull, index).normal, normal);
        opposed = facing < least ? index : opposed;
        least = lesser(facing, least);
    }
    const bodies_face incident = HULL_FACE(hulls, b->hull, opposed);
    found->count = incident.count;
    for (int corner = 0; corner < incident.count; corner++)
        put_point(polygons, found, corner, out_of(b_place, corner_of(hulls, b, incident, corner)));
}

/* The part of `b` that is over a face of `a`, or beside its spine. */
INLINE void clip_to_face(const bodies_hull *hulls, float *polygons, polygon *found,
                         const bodies_shape *a, int index, const bodies_shape *b, frame b_place) {
    const bodies_face face = HULL_FACE(hulls, a->hull, index);
    found->normal = face.normal;
    found->base = corner_of(hulls, a, face, 0);
    take_incident(hulls, polygons, found, b, b_place);
    vec3 from = found->base;
    for (int corner = 1; corner <= face.count; corner++) {
        const vec3 to = corner_of(hulls, a, face, corner), back = difference3(from, to);
        clip(polygons, found, from, a->hull < BODIES_BOX ? back : cross3(face.normal, back));
        from = to;
    }
}

INLINE float lowest_of(const float *polygons, const polygon *found) {
    float lowest = BODIES_HUGE;
    for (int index = 0; index < found->count; index++)
        lowest = lesser(height_of(found, point_at(polygons, found, index)), lowest);
    return lowest;
}

/* The shortest way to a segment from one edge of `a`, or from any if that is BODIES_NONE. */
INLINE segment bridge_from(const bodies_hull *hulls, const bodies_shape *a, int only,
                           segment line) {
    const int end = only == BODIES_NONE ? hulls[a->hull].edge_count : only + 1;
    segment shortest = {ZERO3, all3(BODIES_EDGE)};
    for (int edge = only == BODIES_NONE ? 0 : only; edge < end; edge++) {
        const segment span = bridge(edge_of(hulls, a, edge), line);
        if (square3(span.way) < square3(shortest.way))
            shortest = span;
    }
    return shortest;
}

/* Whether a capsule lies along a face, or along another capsule, and so touches it at two points.
 */
INLINE bool lies_flat(const bodies_shape *a, vec3 face_normal, vec3 normal, segment spine) {
    if (a->hull >= BODIES_BOX)
        return dot3(normal, face_normal) > FLAT;
    const vec3 axis = unit3(a->stretch);
    return magnitude(dot3(axis, unit3(spine.way))) > FLAT &&
           magnitude(dot3(axis, normal)) < SQUARE_TO;
}

/* True if the points lie on a face of `b`, and so are in the frame of `b`, with the normal toward
 * `a`. */
INLINE bool find_points(const bodies_hull *hulls, float *polygons, polygon *found,
                        const bodies_shape *a, const bodies_shape *b, const bodies_axes *parted,
                        bool grazes, frame a_place, frame b_place) {
    const bool flipped = parted->flipped != 0, is_round = a->hull < BODIES_BOX;
    const bodies_shape *under = flipped ? b : a;
    const bodies_shape *over = flipped ? a : b;
    clip_to_face(hulls, polygons, found, under, parted->face, over, flipped ? a_place : b_place);
    /* Axes do not give the distance of a round shape from an edge or a corner. */
    const bool by_distance =
        is_round ||
        (b->hull < BODIES_BOX && greater(parted->face_gap, parted->edge_gap) > BODIES_FACE_BIAS);
    if (by_distance ? lowest_of(polygons, found) <= parted->face_gap + BODIES_FACE_BIAS
                    : parted->edge_gap <= parted->face_gap + BODIES_SLOP)
        return flipped;

    const segment line = placed(b_place, edge_of(hulls, b, parted->edge_of_b));
    const segment span = bridge_from(hulls, a, by_distance ? BODIES_NONE : parted->edge_of_a, line);
    const vec3 away = square3(span.way) > SMALLEST_ROOTED
                          ? unit3(span.way)
                          : across3(sum3(a->stretch, all3(BODIES_SLOP)));
    const bool is_flat = by_distance && found->count > 0 && lies_flat(a, found->normal, away, line);
    if ((is_round || !is_flat) && parted->snapped == 0) {
        found->normal = by_distance ? away : parted->normal;
        found->base = span.from;
    }
    if (!is_flat) {
        found->count = grazes && by_distance ? 0 : 1;
        put_point(polygons, found, 0, sum3(span.from, span.way));
    }
    return false;
}

/* Moves up to four of the points within `limit` to the front, and drops the rest. The first is deep
 * and to one side, the second far from it, and the others far to either side of those two. */
INLINE void reduce(float *polygons, polygon *found, float limit) {
    const vec3 across = across3(found->normal);
    /* Askew, so that a box that is square to the axes has one corner furthest that way. */
    const vec3 askew = sum3(across, scaled3(cross3(found->normal, across), 0.382f));
    const vec3 depth = scaled3(found->normal, DEPTH_WEIGHT);
    vec3 way = difference3(askew, canonical3(depth));
    vec3 origin = found->base;
    int chosen = 0;
    for (int turn = 0; turn < BODIES_MAX_MANIFOLD_POINTS; turn++) {
        int best = BODIES_NONE;
        vec3 winner = origin;
        float most = turn == 0 ? -BODIES_HUGE : LEAST_MERIT;
        for (int index = chosen; index < found->count; index++) {
            const vec3 point = point_at(polygons, found, index),
                       offset = difference3(point, origin);
            const float merit = dot3(turn == 1 ? offset : way, offset);
            if (merit > most && height_of(found, point) <= limit) {
                most = merit;
                best = index;
                winner = point;
            }
        }
        if (best != BODIES_NONE) {
            put_point(polygons, found, best, point_at(polygons, found, chosen));
            put_point(polygons, found, chosen++, winner);
        }
        way = turn == 1 ? cross3(found->normal, difference3(winner, origin)) : negated3(way);
        origin = turn == 0 ? winner : origin;
    }
    found->count = chosen;
}

#endif
