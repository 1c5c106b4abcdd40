// The twin of ref/bodies/algebra.h.
#ifndef BODIES_ALGEBRA_GLSL
#define BODIES_ALGEBRA_GLSL

#define ZERO3 vec3(0.0)

vec3 cross3(vec3 a, vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

float square3(vec3 a) {
    return dot3(a, a);
}

vec3 unit3(vec3 a) {
    return a * reciprocal_root(greater(square3(a), SMALLEST_ROOTED));
}

vec3 lesser3(vec3 a, vec3 b) {
    return vec3(lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z));
}

vec3 greater3(vec3 a, vec3 b) {
    return vec3(greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z));
}

vec3 canonical3(vec3 a) {
    return vec3(canonical(a.x), canonical(a.y), canonical(a.z));
}

vec3 magnitude3(vec3 a) {
    return vec3(magnitude(a.x), magnitude(a.y), magnitude(a.z));
}

float taxicab(vec3 a) {
    return magnitude(a.x) + magnitude(a.y) + magnitude(a.z);
}

vec3 axis_of(int axis) {
    return vec3(axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0);
}

vec3 within3(vec3 a, vec3 limit) {
    return lesser3(greater3(a, -limit), limit);
}

vec3 capped3(vec3 a, float limit) {
    float square = square3(a);
    if (square <= limit * limit + SMALLEST_ROOTED)
        return a;
    return a * (limit * reciprocal_root(square));
}

vec3 across3(vec3 a) {
    return unit3(magnitude(a.x) > 0.5 ? vec3(a.y, -a.x, 0.0) : vec3(0.0, a.z, -a.y));
}

vec3 unlocked(vec3 a, int locks) {
    return vec3((locks & 1) != 0 ? 0.0 : a.x, (locks & 2) != 0 ? 0.0 : a.y,
                (locks & 4) != 0 ? 0.0 : a.z);
}

vec3 symmetric(vec3 diagonal, vec3 skew, vec3 a) {
    return vec3(dot3(vec3(diagonal.x, skew.z, skew.y), a),
                dot3(vec3(skew.z, diagonal.y, skew.x), a),
                dot3(vec3(skew.y, skew.x, diagonal.z), a));
}

struct quaternion {
    vec3 axis;
    float w;
};

quaternion reversed(quaternion q) {
    return quaternion(-q.axis, q.w);
}

quaternion composed(quaternion second, quaternion first) {
    vec3 mixed = first.axis * second.w + second.axis * first.w;
    return quaternion(mixed + cross3(second.axis, first.axis),
                      second.w * first.w - dot3(second.axis, first.axis));
}

vec3 rotated(quaternion q, vec3 a) {
    vec3 half_way = cross3(q.axis, cross3(q.axis, a) + a * q.w);
    return a + (half_way + half_way);
}

vec3 unrotated(quaternion q, vec3 a) {
    return rotated(reversed(q), a);
}

quaternion turned(quaternion rotation, vec3 turn) {
    float square = square3(turn);
    float tangent = 0.5 + square * (4.16666667e-2 + square * 4.16666667e-3);
    quaternion whole = composed(quaternion(turn * tangent, 1.0), rotation);
    float inverse = reciprocal_root(square3(whole.axis) + whole.w * whole.w);
    return quaternion(whole.axis * inverse, whole.w * inverse);
}

struct frame {
    vec3 position;
    quaternion rotation;
};

vec3 out_of(frame pose, vec3 point) {
    return pose.position + rotated(pose.rotation, point);
}

vec3 into(frame pose, vec3 point) {
    return unrotated(pose.rotation, point - pose.position);
}

frame seen_from(frame observer, frame seen) {
    return frame(into(observer, seen.position),
                 composed(reversed(observer.rotation), seen.rotation));
}

struct screw {
    vec3 linear, angular;
};

#define ZERO6 screw(ZERO3, ZERO3)

screw sum6(screw a, screw b) {
    return screw(a.linear + b.linear, a.angular + b.angular);
}

screw scaled6(screw a, float factor) {
    return screw(a.linear * factor, a.angular * factor);
}

float dot6(screw a, screw b) {
    return dot3(a.linear, b.linear) + dot3(a.angular, b.angular);
}

#define LOAD_VECTOR(planes, stride, at) vec3(LOAD2(planes, stride, at), planes[2 * (stride) + (at)])
#define STORE_VECTOR(planes, stride, at, value) \
    (STORE2(planes, stride, at, value), planes[2 * (stride) + (at)] = canonical((value).z))
#define LOAD_FRAME(planes, stride, body)                                              \
    frame(LOAD_VECTOR(planes, stride, body),                                          \
          quaternion(LOAD_VECTOR(planes, stride, BODIES_ROTATION *(stride) + (body)), \
                     planes[(BODIES_POSE_PLANES - 1) * (stride) + (body)]))
#define LOAD_SCREW(planes, stride, body)     \
    screw(LOAD_VECTOR(planes, stride, body), \
          LOAD_VECTOR(planes, stride, BODIES_ANGULAR *(stride) + (body)))
#define STORE_SCREW(planes, stride, body, value)         \
    (STORE_VECTOR(planes, stride, body, (value).linear), \
     STORE_VECTOR(planes, stride, BODIES_ANGULAR * (stride) + (body), (value).angular))

#endif
