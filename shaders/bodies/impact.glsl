// The twin of ref/bodies/impact.h.
#ifndef BODIES_IMPACT_GLSL
#define BODIES_IMPACT_GLSL

#include "bodies/distance.glsl"
#include "bodies/motion.glsl"

#define IMPACT_GAP 0.004
#define IMPACT_WITHIN 0.005
#define LEAST_GAP 0.002
#define TOUCHING_GAP 0.015
#define IMPACT_ROUNDS 8
#define ROOT_ROUNDS 4

struct impact {
    bool happens;
    float first_gap;
    float time;
    vec3 normal;
    float depth;
};

frame place_at(path a_path, path b_path, float time) {
    return seen_from(pose_on(a_path, time), pose_on(b_path, time));
}

vec3 deepest_of(bodies_shape b, frame b_place, separation plane) {
    return support(b, unrotated(b_place.rotation, -plane.normal));
}

float height_above(separation plane, frame b_place, vec3 point) {
    return dot3(plane.normal, out_of(b_place, point)) - plane.level;
}

float time_of_arrival(bodies_shape b, path a_path, path b_path, separation plane, float time,
                      frame now, frame end) {
    float late = 1.0;
    frame place = end;
    for (int tried = 0; tried < ROOT_ROUNDS; tried++) {
        vec3 point = deepest_of(b, place, plane);
        float low = height_above(plane, place, point);
        if (tried > 0 && low >= LEAST_GAP)
            break;
        float high = tried + 1 == ROOT_ROUNDS ? plane.gap : height_above(plane, now, point);
        late = time + (late - time) * saturated((high - IMPACT_GAP) *
                                                reciprocal(greater(high - low, LEAST_GAP)));
        place = place_at(a_path, b_path, late);
    }
    return late;
}

impact impact_of(bodies_shape a, bodies_shape b, path a_path, path b_path) {
    frame end = place_at(a_path, b_path, 1.0);
    frame now = seen_from(a_path.start, b_path.start);
    impact found = {false, 0.0, 0.0, ZERO3, 0.0};
    float time = 0.0;
    for (int tried = 0; tried <= IMPACT_ROUNDS; tried++) {
        separation plane = separation_of(a, b, now, tried == 0 ? 1 : GJK_ROUNDS);
        float last_gap = height_above(plane, end, deepest_of(b, end, plane));
        found.first_gap = tried <= 1 ? plane.gap : found.first_gap;
        if (tried == 0 && (plane.gap <= TOUCHING_GAP || last_gap < LEAST_GAP))
            continue;
        if (plane.gap <= 0.0)
            break;
        found = impact(last_gap < lesser(LEAST_GAP, plane.gap), found.first_gap, time, plane.normal,
                       IMPACT_GAP - last_gap);
        if (!found.happens || plane.gap < IMPACT_WITHIN)
            break;
        time = time_of_arrival(b, a_path, b_path, plane, time, now, end);
        now = place_at(a_path, b_path, time);
    }
    return found;
}

#endif
