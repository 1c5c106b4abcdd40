/* Radial impulse. A blast's first half: works out each body's new motion, and changes no state. */
#include "ref/bodies/blast.h"
#include "ref/bodies/flags.h"
#include "ref/common/ground_ray.h"

/* Whether a path from outside a shape gets deeper into it than BODIES_SLOP. */
INLINE bool enters(const bodies_hull *hulls, const bodies_shape *solid, segment path) {
    if (solid->hull < BODIES_BOX) {
        const float depth = solid->radius - BODIES_SLOP;
        const vec3 start = difference3(nearest_on_segment(spine_of(solid), path.from), path.from);
        return square3(start) > depth * depth &&
               square3(bridge(spine_of(solid), path).way) < depth * depth;
    }
    float entry = 0.0f, leaving = 1.0f;
    for (int index = 0; index < hulls[solid->hull].face_count; index++) {
        const bodies_face face = HULL_FACE(hulls, solid->hull, index);
        const float height = height_over(hulls, solid, face, path.from) + BODIES_SLOP;
        const float climb = dot3(face.normal, path.way);
        const float crossing = height * reciprocal(greater(magnitude(climb), SMALLEST_ROOTED));
        if (climb < 0.0f)
            entry = greater(entry, crossing);
        else
            leaving = lesser(leaving, -crossing);
    }
    return entry > 0.0f && entry < leaving;
}

static bool is_shielded(const bodies_check_lanes *lane, const bodies_blast *args, vec3 centre,
                        vec3 target) {
    for (int shield = 0; lane->shields[shield] != BODIES_NONE; shield++) {
        const bodies_shape *solid = &lane->shapes[lane->shields[shield]];
        const frame place = load_frame(lane->pose, args->stride, solid->body);
        const segment path = between(into(place, centre), into(place, target));
        const vec3 miss = difference3(nearest_on_segment(path, solid->middle), solid->middle);
        if (square3(miss) < solid->reach * solid->reach && enters(lane->hulls, solid, path))
            return true;
    }
    /* A shape that rests on the ground is a little way into it. */
    const vec3 clear = sum3(target, capped3(difference3(centre, target), BODIES_MARGIN));
    return args->shielding == BODIES_GROUND_SHIELDS &&
           ground_blocks(lane->ground_frame, lane->ground_solid, clear, centre);
}

INLINE bool is_too_fast(vec3 a) {
    return beyond(a.x, BODIES_FASTEST) || beyond(a.y, BODIES_FASTEST) ||
           beyond(a.z, BODIES_FASTEST);
}

INLINE bool strike(const bodies_check_lanes *lane, const bodies_blast *args, int body,
                   vec3 centre) {
    const bodies_traits *traits = &lane->traits[body];
    const frame place = load_frame(lane->pose, args->stride, body);
    const vec3 local = into(place, centre);
    screw total = ZERO6;
    bool struck = false;
    for (int shape = traits->first_shape; shape != BODIES_NONE; shape = lane->shapes[shape].next) {
        const bodies_shape *solid = &lane->shapes[shape];
        const blow dealt = blow_on(lane->hulls, solid, args, local);
        if ((solid->category & args->mask) == 0u || !dealt.reached ||
            (args->shielding != 0 && is_shielded(lane, args, centre, out_of(place, dealt.point))))
            continue;
        const vec3 arm = difference3(dealt.point, traits->centre);
        total = sum6(total, (screw){dealt.impulse, cross3(arm, dealt.impulse)});
        struck = true;
    }
    if (!struck)
        return false;
    if (traits->locks != 0)
        total.angular = unrotated(place.rotation,
                                  unlocked(rotated(place.rotation, total.angular), traits->locks));
    const vec3 spin =
        rotated(place.rotation, symmetric(traits->diagonal, traits->skew, total.angular));
    const screw change = {rotated(place.rotation, total.linear), unlocked(spin, traits->locks)};
    const screw motion =
        sum6(load_screw(lane->motion, args->stride, body), scaled6(change, traits->inverse_mass));
    if (is_too_fast(motion.linear) || is_too_fast(motion.angular))
        atomic_max(&lane->refusal[0], BODIES_TOO_FAST);
    store_screw(lane->proposal, args->stride, body, motion);
    return true;
}

/* Far more than rounding can take from the distance to a body. */
#define RANGE_ALLOWANCE 1.001f

REF_STAGE(bodies, check, 2048) {
    const vec3 centre = {args->x, args->y, args->z};
    SIMD
    for (int body = work.begin; body < work.end; body++) {
        const float range = (args->extent + lane->reach[body]) * RANGE_ALLOWANCE;
        const vec3 offset = difference3(load_vector(lane->pose, args->stride, body), centre);
        lane->struck[body] = square3(offset) <= range * range;
    }
    for (int body = next_set(lane->struck, work.begin, work.end); body < work.end;
         body = next_set(lane->struck, body + 1, work.end))
        lane->struck[body] =
            lane->traits[body].role == BODIES_DYNAMIC && strike(lane, args, body, centre);
}
