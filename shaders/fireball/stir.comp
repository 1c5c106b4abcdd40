// The speed that hot air gains from the noise which it carries.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "common/prelude.glsl"
#include "systems/fireball/turbulence_layout.h"

STAGE(fireball_turbulence_params, FIREBALL_STIR)

#include "air/grid.glsl"

float weight_of(uint set) {
    float age = float(int(FIREBALL_SET_AGE(substep, set, args.half_life)));
    float own = 1.0 - magnitude(age * args.inverse_half_life - 1.0), other = 1.0 - own;
    return own * reciprocal_root(own * own + other * other);
}

vec3 lerp3(vec3 from, vec3 to, float share) {
    return vec3(lerp(from.x, to.x, share), lerp(from.y, to.y, share), lerp(from.z, to.z, share));
}

vec3 lattice_value(uint point) {
    uint bits = scrambled(point);
    return vec3(ivec3(uvec3(bits, bits >> FIREBALL_NOISE_BITS, bits >> 2 * FIREBALL_NOISE_BITS) &
                      FIREBALL_NOISE_MASK));
}

int floor_of(float x) {
    return int(x) - int(x < float(int(x)));
}

float eased(float share) {
    return share * share * (3.0 - doubled(share));
}

float steepness(float share) {
    return 6.0 * share * (1.0 - share);
}

struct layer {
    vec3 value, along_x, along_y;
};

layer layer_at(uint corner, float right, float up) {
    uint above = corner + FIREBALL_LATTICE_Y;
    vec3 a = lattice_value(corner), b = lattice_value(corner + FIREBALL_LATTICE_X);
    vec3 c = lattice_value(above), d = lattice_value(above + FIREBALL_LATTICE_X);
    vec3 low = lerp3(a, b, right), high = lerp3(c, d, right);
    return layer(lerp3(low, high, up), lerp3(b - a, d - c, up), high - low);
}

// The curl of value noise.
vec3 noise_at(uint seed, vec3 at) {
    int x = floor_of(at.x), y = floor_of(at.y), z = DEEP ? floor_of(at.z) : 0;
    uint corner = seed + uint(x) * FIREBALL_LATTICE_X + uint(y) * FIREBALL_LATTICE_Y +
                  uint(z) * FIREBALL_LATTICE_Z;
    vec3 way = vec3(at.x - float(x), at.y - float(y), DEEP ? at.z - float(z) : 0.0);
    float right = eased(way.x), up = eased(way.y), forward = eased(way.z);
    layer rear = layer_at(corner, right, up), front = rear;
    if (DEEP)
        front = layer_at(corner + FIREBALL_LATTICE_Z, right, up);
    vec3 by_x = lerp3(rear.along_x, front.along_x, forward) * steepness(way.x);
    vec3 by_y = lerp3(rear.along_y, front.along_y, forward) * steepness(way.y);
    vec3 by_z = (front.value - rear.value) * steepness(way.z);
    return vec3(by_y.z - by_z.y, by_z.x - by_x.z, by_x.y - by_y.x);
}

vec3 carried_noise(uint set, int cell, vec3 point) {
    int stride = args.grid.stride, element = int(set) * AXES * stride + cell;
    vec3 come = LOAD3(lane_displaced, stride, element);
    STORE3(lane_displacement, stride, element, come);
    uint seed = random_bits(args.seed, FIREBALL_SET_LIFE(substep, set, args.half_life), 0u);
    return noise_at(seed, (point - come) * args.lattice) * weight_of(set);
}

void main() {
    if (this_element() >= element_count)
        return;
    int cell = this_element() + AIR_FIRST(args.grid);
    vec3 point = vec3(place_of(args.grid, cell));
    vec3 noise = carried_noise(0u, cell, point) + carried_noise(1u, cell, point);
    float hot = canonical(saturated(lane_air_temperature[cell] * args.inverse_heat));
    vec3 gain = noise * (hot * args.strength * FIREBALL_NOISE_UNIT);
    STORE3(lane_gain, args.grid.stride, cell, gain);
}
