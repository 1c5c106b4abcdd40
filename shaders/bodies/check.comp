// Radial impulse.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/bodies/layout.h"

STAGE(bodies_blast, BODIES_CHECK)

#include "bodies/blast.glsl"
#include "common/ground_ray.glsl"

bool enters(bodies_shape solid, segment path) {
    if (solid.hull < BODIES_BOX) {
        float depth = solid.radius - BODIES_SLOP;
        vec3 start = nearest_on_segment(spine_of(solid), path.from) - path.from;
        return square3(start) > depth * depth &&
               square3(bridge(spine_of(solid), path).way) < depth * depth;
    }
    float entry = 0.0, leaving = 1.0;
    for (int index = 0; index < lane_hulls[solid.hull].face_count; index++) {
        bodies_face face = HULL_FACE(lane_hulls, solid.hull, index);
        float height = height_over(solid, face, path.from) + BODIES_SLOP;
        float climb = dot3(face.normal, path.way);
        float crossing = height * reciprocal(greater(magnitude(climb), SMALLEST_ROOTED));
        if (climb < 0.0)
            entry = greater(entry, crossing);
        else
            leaving = lesser(leaving, -crossing);
    }
    return entry > 0.0 && entry < leaving;
}

bool is_shielded(vec3 centre, vec3 target) {
    for (int shield = 0; lane_shields[shield] != BODIES_NONE; shield++) {
        bodies_shape solid = lane_shapes[lane_shields[shield]];
        frame place = LOAD_FRAME(lane_pose, args.stride, solid.body);
        segment path = between(into(place, centre), into(place, target));
        vec3 miss = nearest_on_segment(path, solid.middle) - solid.middle;
        if (square3(miss) < solid.reach * solid.reach && enters(solid, path))
            return true;
    }
    vec3 clear = target + capped3(centre - target, BODIES_MARGIN);
    return args.shielding == BODIES_GROUND_SHIELDS && ground_blocks(clear, centre);
}

bool is_too_fast(vec3 a) {
    return beyond(a.x, BODIES_FASTEST) || beyond(a.y, BODIES_FASTEST) ||
           beyond(a.z, BODIES_FASTEST);
}

void strike(int body, vec3 centre, bool near) {
    bodies_traits traits = lane_traits[body];
    frame place = LOAD_FRAME(lane_pose, args.stride, body);
    vec3 local = into(place, centre);
    screw total = ZERO6;
    int struck = 0;
    for (int shape = near && traits.role == BODIES_DYNAMIC ? traits.first_shape : BODIES_NONE;
         shape != BODIES_NONE; shape = lane_shapes[shape].next) {
        bodies_shape solid = lane_shapes[shape];
        blow dealt = blow_on(solid, local);
        if ((solid.category & args.mask) == 0u || !dealt.reached ||
            (args.shielding != 0 && is_shielded(centre, out_of(place, dealt.point))))
            continue;
        vec3 arm = dealt.point - traits.centre;
        total = sum6(total, screw(dealt.impulse, cross3(arm, dealt.impulse)));
        struck++;
    }
    lane_struck[body] = min(struck, 1);
    if (struck == 0)
        return;
    if (traits.locks != 0)
        total.angular = unrotated(place.rotation,
                                  unlocked(rotated(place.rotation, total.angular), traits.locks));
    vec3 spin = rotated(place.rotation, symmetric(traits.diagonal, traits.skew, total.angular));
    screw change = screw(rotated(place.rotation, total.linear), unlocked(spin, traits.locks));
    screw motion =
        sum6(LOAD_SCREW(lane_motion, args.stride, body), scaled6(change, traits.inverse_mass));
    if (is_too_fast(motion.linear) || is_too_fast(motion.angular))
        atomicMax(lane_refusal[0], BODIES_TOO_FAST);
    STORE_SCREW(lane_proposal, args.stride, body, motion);
}

#define RANGE_ALLOWANCE 1.001

void main() {
    int body = this_element();
    if (body >= element_count)
        return;
    vec3 centre = vec3(args.x, args.y, args.z);
    float range = (args.extent + lane_reach[body]) * RANGE_ALLOWANCE;
    vec3 offset = LOAD_VECTOR(lane_pose, args.stride, body) - centre;
    strike(body, centre, square3(offset) <= range * range);
}
