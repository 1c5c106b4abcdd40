/* Rays, and a camera that frames a box. */
#ifndef RENDER_CAMERA_H
#define RENDER_CAMERA_H

#include "render/vector.h"

#include <stdbool.h>

typedef struct {
    vector from, way; /* the way is of length 1 */
} ray;

static inline vector ray_at(ray line, float distance) {
    return vector_plus(line.from, line.way, distance);
}

/* Pixels are counted from the lower left. */
typedef struct {
    int width, height;
    bool flat; /* looks straight at the plane z = 0, without perspective */
    vector eye, right, up, forward;
    float focal; /* pixels; when flat, pixels a metre */
} camera;

/* For the box from the origin to `size`, which is flat if it has no depth. Angles are degrees. */
camera camera_framing(vector size, int pixels, double yaw, double pitch, double zoom);
ray camera_ray(const camera *view, float x, float y);

/* A point's pixel, with its distance in front of the eye as z. */
vector camera_project(const camera *view, vector point);

/* Narrows [near, far] to where a ray is in the box. False if nothing is left. */
bool ray_clip(ray line, vector size, float *near, float *far);

#endif
