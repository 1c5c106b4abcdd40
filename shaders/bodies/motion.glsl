// The twin of ref/bodies/motion.h.
#ifndef BODIES_MOTION_GLSL
#define BODIES_MOTION_GLSL

#include "bodies/algebra.glsl"

bool can_move(int role) {
    return role == BODIES_KINEMATIC || role == BODIES_DYNAMIC;
}

screw restricted(screw motion, int locks) {
    return screw(capped3(motion.linear, args.max_speed),
                 capped3(unlocked(motion.angular, locks), args.max_spin));
}

float lever_of(bodies_shape solid, vec3 centre) {
    return taxicab(solid.middle - centre) + (solid.reach - solid.radius);
}

struct path {
    frame start;
    vec3 centre;
    vec3 shift, turn;
};

frame pose_on(path way, float time) {
    quaternion rotation = turned(way.start.rotation, way.turn * time);
    vec3 swing = rotated(way.start.rotation, way.centre) - rotated(rotation, way.centre);
    return frame(way.start.position + (way.shift * time + swing), rotation);
}

#endif
