/* Where a body is going, if nothing changes its velocity. */
#ifndef REF_BODIES_PREDICTION_H
#define REF_BODIES_PREDICTION_H

#include "ref/bodies/motion.h"

INLINE path predicted(const bodies_traits *traits, const float *pose, const float *motion,
                      const bodies_params *args, int body) {
    const screw moving =
        restricted(args, load_screw(motion, args->stride, body), traits[body].locks);
    return (path){load_frame(pose, args->stride, body), traits[body].centre,
                  scaled3(moving.linear, args->step), scaled3(moving.angular, args->step)};
}

INLINE frame predicted_pose(const bodies_traits *traits, const float *pose, const float *motion,
                            const bodies_params *args, int body, float time) {
    if (time <= 0.0f)
        return load_frame(pose, args->stride, body);
    return pose_on(predicted(traits, pose, motion, args, body), time);
}

#endif
