/* The time of impact of two moving shapes, by advancing from one separating plane to the next,
 * after Catto, "Continuous Collision" (GDC 2013). Gaps are between the shapes without their skins.
 */
#ifndef REF_BODIES_IMPACT_H
#define REF_BODIES_IMPACT_H

#include "ref/bodies/distance.h"
#include "ref/bodies/motion.h"

#define IMPACT_GAP 0.004f    /* m: the gap that is aimed for */
#define IMPACT_WITHIN 0.005f /* m: one that will do */
#define LEAST_GAP 0.002f     /* m: shapes that end further apart have missed */
#define TOUCHING_GAP 0.015f  /* m: the skins, and BODIES_SLOP more */
#define IMPACT_ROUNDS 8
#define ROOT_ROUNDS 4

typedef struct {
    bool happens;
    float first_gap; /* not over 0 if they overlap at the start, and then nothing else is known */
    float time;      /* as a share of the substep */
    vec3 normal;     /* in the frame of a */
    float depth;     /* by which b would end too far along that */
} impact;

static frame place_at(path a_path, path b_path, float time) {
    return seen_from(pose_on(a_path, time), pose_on(b_path, time));
}

INLINE vec3 deepest_of(const bodies_hull *hulls, const bodies_shape *b, frame b_place,
                       separation plane) {
    return support(hulls, b, unrotated(b_place.rotation, negated3(plane.normal)));
}

INLINE float height_above(separation plane, frame b_place, vec3 point) {
    return dot3(plane.normal, out_of(b_place, point)) - plane.level;
}

/* When `b` comes down to the plane: by the secant through whichever point is deepest, and at last
 * through the gap itself, which errs on the early side. */
INLINE float time_of_arrival(const bodies_hull *hulls, const bodies_shape *b, path a_path,
                             path b_path, separation plane, float time, frame now, frame end) {
    float late = 1.0f;
    frame place = end;
    for (int tried = 0; tried < ROOT_ROUNDS; tried++) {
        const vec3 point = deepest_of(hulls, b, place, plane);
        const float low = height_above(plane, place, point);
        if (tried > 0 && low >= LEAST_GAP)
            break;
        const float high = tried + 1 == ROOT_ROUNDS ? plane.gap : height_above(plane, now, point);
        late = time + (late - time) * saturated((high - IMPACT_GAP) *
                                                reciprocal(greater(high - low, LEAST_GAP)));
        place = place_at(a_path, b_path, late);
    }
    return late;
}

/* The planes are fixed to `a`, so that should be the larger shape. */
static impact impact_of(const bodies_hull *hulls, const bodies_shape *a, const bodies_shape *b,
                        path a_path, path b_path) {
    const frame end = place_at(a_path, b_path, 1.0f);
    frame now = seen_from(a_path.start, b_path.start);
    impact found = {false, 0.0f, 0.0f, ZERO3, 0.0f};
    float time = 0.0f;
    /* Round 0 tries a guess at a plane, which settles most misses. */
    for (int tried = 0; tried <= IMPACT_ROUNDS; tried++) {
        const separation plane = separation_of(hulls, a, b, now, tried == 0 ? 1 : GJK_ROUNDS);
        const float last_gap = height_above(plane, end, deepest_of(hulls, b, end, plane));
        found.first_gap = tried <= 1 ? plane.gap : found.first_gap;
        if (tried == 0 && (plane.gap <= TOUCHING_GAP || last_gap < LEAST_GAP))
            continue;
        if (plane.gap <= 0.0f)
            break;
        found = (impact){last_gap < lesser(LEAST_GAP, plane.gap), found.first_gap, time,
                         plane.normal, IMPACT_GAP - last_gap};
        if (!found.happens || plane.gap < IMPACT_WITHIN)
            break;
        time = time_of_arrival(hulls, b, a_path, b_path, plane, time, now, end);
        now = place_at(a_path, b_path, time);
    }
    return found;
}

#endif
