/* What the stages that move bodies share. */
#ifndef REF_BODIES_MOTION_H
#define REF_BODIES_MOTION_H

#include "ref/bodies/algebra.h"

INLINE bool can_move(int role) {
    return role == BODIES_KINEMATIC || role == BODIES_DYNAMIC;
}

/* Within the speed caps and the locks. */
INLINE screw restricted(const bodies_params *args, screw motion, int locks) {
    return (screw){capped3(motion.linear, args->max_speed),
                   capped3(unlocked(motion.angular, locks), args->max_spin)};
}

/* No point of a shape's core is further than this from its body's centre of mass. */
INLINE float lever_of(const bodies_shape *solid, vec3 centre) {
    return taxicab(difference3(solid->middle, centre)) + (solid->reach - solid->radius);
}

/* A body's way through a substep: its centre goes straight, and it turns about a fixed axis. */
typedef struct {
    frame start;
    vec3 centre; /* of mass, in the body's frame */
    vec3 shift, turn;
} path;

INLINE frame pose_on(path way, float time) {
    const quaternion rotation = turned(way.start.rotation, scaled3(way.turn, time));
    const vec3 swing =
        difference3(rotated(way.start.rotation, way.centre), rotated(rotation, way.centre));
    return (frame){sum3(way.start.position, sum3(scaled3(way.shift, time), swing)), rotation};
}

#endif
