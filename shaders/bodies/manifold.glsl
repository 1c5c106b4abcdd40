// The twin of ref/bodies/manifold.h.
#ifndef BODIES_MANIFOLD_GLSL
#define BODIES_MANIFOLD_GLSL

#include "bodies/nearest.glsl"

#define FLAT 0.995
#define SQUARE_TO 4.99999523e-3
#define LEAST_MERIT 2.5e-5
#define DEPTH_WEIGHT 16.0

struct polygon {
    vec3 normal, base;
    int count;
    int first, spare;
    int pitch;
};

vec3 point_at(polygon found, int index) {
    return LOAD_VECTOR(lane_polygons, 1, found.first + found.pitch * index);
}

void put_point(polygon found, int index, vec3 point) {
    STORE_VECTOR(lane_polygons, 1, found.first + found.pitch * index, point);
}

void add_point(inout polygon found, vec3 point) {
    put_point(found, found.count, point);
    found.count++;
}

float height_of(polygon found, vec3 point) {
    return dot3(found.normal, point - found.base);
}

void clip(inout polygon found, vec3 base, vec3 outward) {
    polygon kept = {found.normal, found.base, 0, found.spare, found.first, found.pitch};
    for (int index = 0; index < found.count && kept.count < BODIES_MAX_POLYGON - 1; index++) {
        vec3 from = point_at(found, index);
        vec3 to = point_at(found, index + 1 == found.count ? 0 : index + 1);
        float out_from = dot3(outward, from - base);
        float out_to = dot3(outward, to - base);
        if (out_from <= 0.0)
            add_point(kept, from);
        if ((out_from <= 0.0) != (out_to <= 0.0)) {
            float whole = greater(magnitude(out_from - out_to), SMALLEST_ROOTED);
            add_point(kept, along(between(from, to), magnitude(out_from) * reciprocal(whole)));
        }
    }
    found = kept;
}

void take_incident(inout polygon found, bodies_shape b, frame b_place) {
    vec3 normal = unrotated(b_place.rotation, found.normal);
    int opposed = 0;
    float least = BODIES_HUGE;
    for (int index = 0; index < lane_hulls[b.hull].face_count; index++) {
        float facing = dot3(HULL_FACE(lane_hulls, b.hull, index).normal, normal);
        opposed = facing < least ? index : opposed;
        least = lesser(facing, least);
    }
    bodies_face incident = HULL_FACE(lane_hulls, b.hull, opposed);
    found.count = incident.count;
    for (int corner = 0; corner < incident.count; corner++)
        put_point(found, corner, out_of(b_place, corner_of(b, incident, corner)));
}

void clip_to_face(inout polygon found, bodies_shape a, int index, bodies_shape b, frame b_place) {
    bodies_face face = HULL_FACE(lane_hulls, a.hull, index);
    found.normal = face.normal;
    found.base = corner_of(a, face, 0);
    take_incident(found, b, b_place);
    vec3 from = found.base;
    for (int corner = 1; corner <= face.count; corner++) {
        vec3 to = corner_of(a, face, corner), back = from - to;
        clip(found, from, a.hull < BODIES_BOX ? back : cross3(face.normal, back));
        from = to;
    }
}

float lowest_of(polygon found) {
    float lowest = BODIES_HUGE;
    for (int index = 0; index < found.count; index++)
        lowest = lesser(height_of(found, point_at(found, index)), lowest);
    return lowest;
}

segment bridge_from(bodies_shape a, int only, segment line) {
    int end = only == BODIES_NONE ? lane_hulls[a.hull].edge_count : only + 1;
    segment shortest = {ZERO3, vec3(BODIES_EDGE)};
    for (int edge = only == BODIES_NONE ? 0 : only; edge < end; edge++) {
        segment span = bridge(edge_of(a, edge), line);
        if (square3(span.way) < square3(shortest.way))
            shortest = span;
    }
    return shortest;
}

bool lies_flat(bodies_shape a, vec3 face_normal, vec3 normal, segment spine) {
    if (a.hull >= BODIES_BOX)
        return dot3(normal, face_normal) > FLAT;
    vec3 axis = unit3(a.stretch);
    return magnitude(dot3(axis, unit3(spine.way))) > FLAT &&
           magnitude(dot3(axis, normal)) < SQUARE_TO;
}

bool find_points(inout polygon found, bodies_shape a, bodies_shape b, bodies_axes parted,
                 bool grazes, frame a_place, frame b_place) {
    bool flipped = parted.flipped != 0, is_round = a.hull < BODIES_BOX;
    bodies_shape under = flipped ? b : a;
    bodies_shape over = flipped ? a : b;
    clip_to_face(found, under, parted.face, over, flipped ? a_place : b_place);
    bool by_distance = is_round || (b.hull < BODIES_BOX &&
                                    greater(parted.face_gap, parted.edge_gap) > BODIES_FACE_BIAS);
    if (by_distance ? lowest_of(found) <= parted.face_gap + BODIES_FACE_BIAS
                    : parted.edge_gap <= parted.face_gap + BODIES_SLOP)
        return flipped;

    segment line = placed(b_place, edge_of(b, parted.edge_of_b));
    segment span = bridge_from(a, by_distance ? BODIES_NONE : parted.edge_of_a, line);
    vec3 away = square3(span.way) > SMALLEST_ROOTED ? unit3(span.way)
                                                    : across3(a.stretch + vec3(BODIES_SLOP));
    bool is_flat = by_distance && found.count > 0 && lies_flat(a, found.normal, away, line);
    if ((is_round || !is_flat) && parted.snapped == 0) {
        found.normal = by_distance ? away : parted.normal;
        found.base = span.from;
    }
    if (!is_flat) {
        found.count = grazes && by_distance ? 0 : 1;
        put_point(found, 0, span.from + span.way);
    }
    return false;
}

void reduce(inout polygon found, float limit) {
    vec3 across = across3(found.normal);
    vec3 askew = across + cross3(found.normal, across) * 0.382;
    // RADV fuses a product by a power of two, which is exact, unless something stands between.
    vec3 depth = found.normal * DEPTH_WEIGHT;
    vec3 way = askew - canonical3(depth);
    vec3 origin = found.base;
    int chosen = 0;
    for (int turn = 0; turn < BODIES_MAX_MANIFOLD_POINTS; turn++) {
        int best = BODIES_NONE;
        vec3 winner = origin;
        float most = turn == 0 ? -BODIES_HUGE : LEAST_MERIT;
        for (int index = chosen; index < found.count; index++) {
            vec3 point = point_at(found, index), offset = point - origin;
            float merit = dot3(turn == 1 ? offset : way, offset);
            if (merit > most && height_of(found, point) <= limit) {
                most = merit;
                best = index;
                winner = point;
            }
        }
        if (best != BODIES_NONE) {
            put_point(found, best, point_at(found, chosen));
            put_point(found, chosen++, winner);
        }
        way = turn == 1 ? cross3(found.normal, winner - origin) : -way;
        origin = turn == 0 ? winner : origin;
    }
    found.count = chosen;
}

#endif
