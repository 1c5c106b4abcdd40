/* Vectors, rotations and screws. */
#ifndef REF_BODIES_ALGEBRA_H
#define REF_BODIES_ALGEBRA_H

/* The longest SIMD loops take masks, which every compiler vectorises. */
#ifndef BODIES_MASKED_SELECTS
#define REF_PLAIN_SELECTS
#endif
#include "ref/common/maths.h"
#include "systems/bodies/layout.h"

#define ZERO3 ((vec3){0.0f, 0.0f, 0.0f})

INLINE vec3 sum3(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE vec3 product3(vec3 a, vec3 b) {
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINE vec3 negated3(vec3 a) {
    return (vec3){-a.x, -a.y, -a.z};
}

INLINE vec3 load_vector(const float *planes, int stride, int at) {
    return (vec3){planes[at], planes[stride + at], planes[2 * stride + at]};
}

INLINE void store_vector(float *planes, int stride, int at, vec3 value) {
    planes[at] = canonical(value.x);
    planes[stride + at] = canonical(value.y);
    planes[2 * stride + at] = canonical(value.z);
}

INLINE vec3 cross3(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE float square3(vec3 a) {
    return dot3(a, a);
}

/* Of length 1, or shorter if `a` is next to nothing. */
INLINE vec3 unit3(vec3 a) {
    return scaled3(a, reciprocal_root(greater(square3(a), SMALLEST_ROOTED)));
}

INLINE vec3 lesser3(vec3 a, vec3 b) {
    return (vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

INLINE vec3 greater3(vec3 a, vec3 b) {
    return (vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

INLINE vec3 pick3(int condition, vec3 if_true, vec3 if_false) {
    return (vec3){pick(condition, if_true.x, if_false.x), pick(condition, if_true.y, if_false.y),
                  pick(condition, if_true.z, if_false.z)};
}

INLINE vec3 all3(float x) {
    return (vec3){x, x, x};
}

INLINE vec3 canonical3(vec3 a) {
    return (vec3){canonical(a.x), canonical(a.y), canonical(a.z)};
}

INLINE vec3 magnitude3(vec3 a) {
    return (vec3){magnitude(a.x), magnitude(a.y), magnitude(a.z)};
}

/* The sum of the components' sizes: no less than the length, and needs no root. */
INLINE float taxicab(vec3 a) {
    return magnitude(a.x) + magnitude(a.y) + magnitude(a.z);
}

INLINE vec3 axis_of(int axis) {
    return (vec3){axis == 0 ? 1.0f : 0.0f, axis == 1 ? 1.0f : 0.0f, axis == 2 ? 1.0f : 0.0f};
}

/* Each component kept within a limit either way. */
INLINE vec3 within3(vec3 a, vec3 limit) {
    return lesser3(greater3(a, negated3(limit)), limit);
}

/* No longer than the limit. */
INLINE vec3 capped3(vec3 a, float limit) {
    const float square = square3(a);
    if (square <= limit * limit + SMALLEST_ROOTED)
        return a;
    return scaled3(a, limit * reciprocal_root(square));
}

/* A unit vector at right angles to another. */
INLINE vec3 across3(vec3 a) {
    return unit3(pick3(magnitude(a.x) > 0.5f, (vec3){a.y, -a.x, 0.0f}, (vec3){0.0f, a.z, -a.y}));
}

/* Without its parts along the locked axes. */
INLINE vec3 unlocked(vec3 a, int locks) {
    return (vec3){(locks & 1) != 0 ? 0.0f : a.x, (locks & 2) != 0 ? 0.0f : a.y,
                  (locks & 4) != 0 ? 0.0f : a.z};
}

/* A symmetric matrix times a vector. */
INLINE vec3 symmetric(vec3 diagonal, vec3 skew, vec3 a) {
    return (vec3){dot3((vec3){diagonal.x, skew.z, skew.y}, a),
                  dot3((vec3){skew.z, diagonal.y, skew.x}, a),
                  dot3((vec3){skew.y, skew.x, diagonal.z}, a)};
}

typedef struct {
    vec3 axis;
    float w;
} quaternion;

INLINE quaternion reversed(quaternion q) {
    return (quaternion){negated3(q.axis), q.w};
}

/* `first`, and then `second`. */
INLINE quaternion composed(quaternion second, quaternion first) {
    const vec3 mixed = sum3(scaled3(first.axis, second.w), scaled3(second.axis, first.w));
    return (quaternion){sum3(mixed, cross3(second.axis, first.axis)),
                        second.w * first.w - dot3(second.axis, first.axis)};
}

INLINE vec3 rotated(quaternion q, vec3 a) {
    const vec3 half_way = cross3(q.axis, sum3(cross3(q.axis, a), scaled3(a, q.w)));
    return sum3(a, sum3(half_way, half_way));
}

INLINE vec3 unrotated(quaternion q, vec3 a) {
    return rotated(reversed(q), a);
}

/* After a turn of up to an eighth: the half angle's tangent comes from its series. */
INLINE quaternion turned(quaternion rotation, vec3 turn) {
    const float square = square3(turn);
    const float tangent = 0.5f + square * (4.16666667e-2f + square * 4.16666667e-3f);
    const quaternion whole = composed((quaternion){scaled3(turn, tangent), 1.0f}, rotation);
    const float inverse = reciprocal_root(square3(whole.axis) + whole.w * whole.w);
    return (quaternion){scaled3(whole.axis, inverse), whole.w * inverse};
}

typedef struct {
    vec3 position;
    quaternion rotation;
} frame;

INLINE vec3 out_of(frame pose, vec3 point) {
    return sum3(pose.position, rotated(pose.rotation, point));
}

INLINE vec3 into(frame pose, vec3 point) {
    return unrotated(pose.rotation, difference3(point, pose.position));
}

/* One frame as another sees it. */
INLINE frame seen_from(frame observer, frame seen) {
    return (frame){into(observer, seen.position),
                   composed(reversed(observer.rotation), seen.rotation)};
}

/* A velocity with its spin, or an impulse with its moment. */
typedef struct {
    vec3 linear, angular;
} screw;

#define ZERO6 ((screw){ZERO3, ZERO3})

INLINE screw sum6(screw a, screw b) {
    return (screw){sum3(a.linear, b.linear), sum3(a.angular, b.angular)};
}

INLINE screw scaled6(screw a, float factor) {
    return (screw){scaled3(a.linear, factor), scaled3(a.angular, factor)};
}

INLINE float dot6(screw a, screw b) {
    return dot3(a.linear, b.linear) + dot3(a.angular, b.angular);
}

INLINE frame load_frame(const float *planes, int stride, int body) {
    return (frame){load_vector(planes, stride, body),
                   {load_vector(planes, stride, BODIES_ROTATION * stride + body),
                    planes[(BODIES_POSE_PLANES - 1) * stride + body]}};
}

INLINE screw load_screw(const float *planes, int stride, int body) {
    return (screw){load_vector(planes, stride, body),
                   load_vector(planes, stride, BODIES_ANGULAR * stride + body)};
}

INLINE void store_screw(float *planes, int stride, int body, screw value) {
    store_vector(planes, stride, body, value.linear);
    store_vector(planes, stride, BODIES_ANGULAR * stride + body, value.angular);
}

#endif
