/* Vectors in double, for the host. */
#ifndef SYSTEMS_BODIES_TRIPLE_H
#define SYSTEMS_BODIES_TRIPLE_H

#include "core/numeric.h"
#include "core/vec3.h"

#include <math.h>

typedef struct {
    double x, y, z;
} triple;

static inline triple triple_of(vec3 a) {
    return (triple){(double)a.x, (double)a.y, (double)a.z};
}

static inline triple triple_at(const double *values) {
    return (triple){values[0], values[1], values[2]};
}

static inline vec3 triple_stored(triple a) {
    return (vec3){setup_stored(a.x), setup_stored(a.y), setup_stored(a.z)};
}

static inline triple triple_plus(triple a, triple b, double times) {
    return (triple){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

static inline triple triple_scaled(triple a, double factor) {
    return (triple){a.x * factor, a.y * factor, a.z * factor};
}

static inline triple triple_product(triple a, triple b) {
    return (triple){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline double triple_dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double triple_length(triple a) {
    return sqrt(triple_dot(a, a));
}

static inline triple triple_cross(triple a, triple b) {
    return (triple){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* By a unit quaternion. With its w negated, that turns the other way. */
static inline triple triple_rotated(triple axis, double w, triple a) {
    return triple_plus(a, triple_cross(axis, triple_plus(triple_cross(axis, a), a, w)), 2);
}

#endif
