/* Arithmetic for pictures. Unlike a stage's, it need not give the same bits everywhere. */
#ifndef RENDER_VECTOR_H
#define RENDER_VECTOR_H

#include <math.h>

#define TURN 6.2831853f /* radians */

/* Not a number becomes `least`. */
static inline float held_between(float x, float least, float most) {
    return x > least ? (x < most ? x : most) : least;
}

/* A smooth step from 0 to 1, for a share in that range. */
static inline float eased(float share) {
    return share * share * (3 - 2 * share);
}

/* That from `start` to `end`. It falls if `end` is before `start`. */
static inline float ramp(float x, float start, float end) {
    return eased(held_between((x - start) / (end - start), 0, 1));
}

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

static inline vector vector_times(vector a, vector b) {
    return (vector){a.x * b.x, a.y * b.y, a.z * b.z};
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

#endif
