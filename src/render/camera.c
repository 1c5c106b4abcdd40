#include "render/camera.h"

#define RADIANS_PER_DEGREE 0.017453292519943295
#define DISTANCE 2.0f /* from the box's centre, in its longest sides */
#define MARGIN 1.3f

camera camera_framing(vector size, int pixels, double yaw, double pitch, double zoom) {
    const vector centre = vector_scaled(size, 0.5f);
    const float longest = fmaxf(fmaxf(size.x, size.y), size.z), scale = (float)pixels / longest;
    if (size.z == 0)
        return (camera){(int)fmaxf(roundf(size.x * scale), 1),
                        (int)fmaxf(roundf(size.y * scale), 1),
                        true,
                        {centre.x, centre.y, 1},
                        {1, 0, 0},
                        {0, 1, 0},
                        {0, 0, -1},
                        scale * (float)zoom};
    const float turn = (float)(yaw * RADIANS_PER_DEGREE),
                tilt = (float)(pitch * RADIANS_PER_DEGREE);
    const vector level = {-sinf(turn), 0, -cosf(turn)}, sky = {0, 1, 0};
    const vector forward = vector_plus(vector_scaled(level, cosf(tilt)), sky, -sinf(tilt));
    return (camera){.width = pixels,
                    .height = pixels,
                    .eye = vector_plus(centre, forward, -DISTANCE * longest),
                    .right = {cosf(turn), 0, -sinf(turn)},
                    .up = vector_plus(vector_scaled(sky, cosf(tilt)), level, sinf(tilt)),
                    .forward = forward,
                    .focal = (float)pixels * (float)zoom * DISTANCE / MARGIN};
}

ray camera_ray(const camera *view, float x, float y) {
    const vector aside =
        vector_plus(vector_scaled(view->right, (x - (float)view->width / 2) / view->focal),
                    view->up, (y - (float)view->height / 2) / view->focal);
    if (view->flat)
        return (ray){vector_plus(view->eye, aside, 1), view->forward};
    return (ray){view->eye, vector_unit(vector_plus(view->forward, aside, 1))};
}

vector camera_project(const camera *view, vector point) {
    const vector offset = vector_plus(point, view->eye, -1);
    const float depth = vector_dot(offset, view->forward), scale = view->focal / depth;
    return (vector){(float)view->width / 2 + vector_dot(offset, view->right) * scale,
                    (float)view->height / 2 + vector_dot(offset, view->up) * scale, depth};
}

static void clip_axis(float from, float way, float size, float *near, float *far) {
    if (way == 0) {
        *far = from < 0 || from > size ? *near : *far;
        return;
    }
    const float in = ((way > 0 ? 0 : size) - from) / way, out = ((way > 0 ? size : 0) - from) / way;
    *near = in > *near ? in : *near;
    *far = out < *far ? out : *far;
}

bool ray_clip(ray line, vector size, float *near, float *far) {
    clip_axis(line.from.x, line.way.x, size.x, near, far);
    clip_axis(line.from.y, line.way.y, size.y, near, far);
    clip_axis(line.from.z, line.way.z, size.z, near, far);
    return *near < *far;
}
