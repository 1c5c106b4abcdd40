// The twin of ref/bodies/prediction.h.
#ifndef BODIES_PREDICTION_GLSL
#define BODIES_PREDICTION_GLSL

#include "bodies/motion.glsl"

path predicted(int body) {
    screw moving = restricted(LOAD_SCREW(lane_motion, args.stride, body), lane_traits[body].locks);
    return path(LOAD_FRAME(lane_pose, args.stride, body), lane_traits[body].centre,
                moving.linear * args.step, moving.angular * args.step);
}

frame predicted_pose(int body, float time) {
    if (time <= 0.0)
        return LOAD_FRAME(lane_pose, args.stride, body);
    return pose_on(predicted(body), time);
}

#endif
