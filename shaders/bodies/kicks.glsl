// The twin of ref/bodies/kicks.h.
#include "bodies/motion.glsl"

vec3 kick_at(int at) {
    return vec3(float(lane_kicks[at]), float(lane_kicks[at + 1]), float(lane_kicks[at + 2])) *
           BODIES_KICK_UNIT;
}

screw kicked(bodies_mover mover, int body) {
    int at = body * BODIES_SCREW_PLANES;
    return screw(mover.velocity + kick_at(at), mover.spin + kick_at(at + BODIES_ANGULAR));
}
