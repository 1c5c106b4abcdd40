/* Vectors, and a camera that frames a box. */
#ifndef RENDER_CAMERA_H
#define RENDER_CAMERA_H

#include <math.h>
#include <stdbool.h>

/* A point, a direction, or red, green and blue. */
typedef struct {
    float x, y, z;
} vector;

static inline vector vector_plus(vector a, vector b, float times) {
    return (vector){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static inline vector vector_scaled(vector a, float factor) {
    return (vector){a.x * factor, a.y * factor, a.z * factor};
}

static inline vector vector_mix(vector from, vector to, float share) {
    return vector_plus(from, vector_plus(to, from, -1), share);
}

static inline float vector_dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector vector_unit(vector a) {
    const float length = sqrtf(vector_dot(a, a));
    return length > 0 ? vector_scaled(a, 1 / length) : a;
}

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
