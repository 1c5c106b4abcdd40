// What the particle stages share: the twin of ref/lab/particle.h.
#ifndef LAB_PARTICLE_GLSL
#define LAB_PARTICLE_GLSL

#define TRAIT(plane, particle) lane_traits[(plane)*args.stride + (particle)]

// Whether an element is a particle that exists. Where `ref` skips the rest of an object's room,
// each invocation asks for itself.
#define EXISTS(particle) \
    ((particle) < element_count && is_among(lane_objects[lane_owner[particle]], particle))

bool is_among(lab_object object, int particle) {
    return particle < object.first + object.count;
}

float by_seed(seeded property, float seed) {
    return property.base + property.slope * seed;
}

struct matrix {
    float xx, xy, yx, yy;
};

#define LOAD_MATRIX(planes, particle)                                                            \
    matrix(planes[particle], planes[args.stride + particle], planes[2 * args.stride + particle], \
           planes[3 * args.stride + particle])
#define STORE_MATRIX(planes, particle, value)                                                      \
    (planes[particle] = canonical(value.xx), planes[args.stride + particle] = canonical(value.xy), \
     planes[2 * args.stride + particle] = canonical(value.yx),                                     \
     planes[3 * args.stride + particle] = canonical(value.yy))

float determinant2(matrix m) {
    return m.xx * m.yy - m.xy * m.yx;
}

vec2 confined(lab_params world, vec2 position) {
    return vec2(clamped(position.x, LAB_SKIN, world.columns - LAB_SKIN),
                clamped(position.y, LAB_SKIN, world.rows - LAB_SKIN));
}

struct spline {
    int node;
    float offset;
    vec3 weight;
};

spline spline_at(float position) {
    int node = int(position + 0.5);
    float offset = position - float(node - 1);
    float low = 1.5 - offset, middle = offset - 1.0, high = offset - 0.5;
    return spline(node, offset, vec3(0.5 * low * low, 0.75 - middle * middle, 0.5 * high * high));
}

#endif
