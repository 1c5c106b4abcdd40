/* Keeps the new displacements, and finds the speed that hot air gains from the noise which it
 * carries. A parcel is pushed one way for as long as its set lives, so it rolls up into a billow.
 */
#include "ref/air/grid.h"
#include "ref/common/random.h"
#include "systems/fireball/turbulence_layout.h"

typedef struct {
    uint seed;
    float weight;
} noise_set;

INLINE float fade_of(const fireball_turbulence_params *args, uint substep, uint set) {
    const float age = (float)(int)FIREBALL_SET_AGE(substep, set, args->half_life);
    return 1.0f - magnitude(age * args->inverse_half_life - 1.0f);
}

/* The squares of the two weights add up to 1, which keeps the noise's strength even. */
INLINE noise_set set_in(const fireball_turbulence_params *args, uint substep, uint set) {
    const float own = fade_of(args, substep, set), other = 1.0f - own;
    return (noise_set){random_bits(args->seed, FIREBALL_SET_LIFE(substep, set, args->half_life), 0),
                       own * reciprocal_root(own * own + other * other)};
}

INLINE vec3 lerp3(vec3 from, vec3 to, float share) {
    return (vec3){lerp(from.x, to.x, share), lerp(from.y, to.y, share), lerp(from.z, to.z, share)};
}

INLINE vec3 lattice_value(uint point) {
    const uint bits = scrambled(point);
    return (vec3){(float)(int)(bits & FIREBALL_NOISE_MASK),
                  (float)(int)(bits >> FIREBALL_NOISE_BITS & FIREBALL_NOISE_MASK),
                  (float)(int)(bits >> 2 * FIREBALL_NOISE_BITS & FIREBALL_NOISE_MASK)};
}

INLINE int floor_of(float x) {
    return (int)x - (x < (float)(int)x);
}

INLINE float eased(float share) {
    return share * share * (3.0f - 2.0f * share);
}

INLINE float steepness(float share) {
    return 6.0f * share * (1.0f - share);
}

/* The potential on one layer of the lattice, and its differences along x and y. */
typedef struct {
    vec3 value, along_x, along_y;
} layer;

INLINE layer layer_at(uint corner, float right, float up) {
    const uint above = corner + FIREBALL_LATTICE_Y;
    const vec3 a = lattice_value(corner), b = lattice_value(corner + FIREBALL_LATTICE_X);
    const vec3 c = lattice_value(above), d = lattice_value(above + FIREBALL_LATTICE_X);
    const vec3 low = lerp3(a, b, right), high = lerp3(c, d, right);
    return (layer){lerp3(low, high, up), lerp3(difference3(b, a), difference3(d, c), up),
                   difference3(high, low)};
}

/* The curl of value noise (Bridson, Hourihan and Nordenstam, "Curl-Noise for Procedural Fluid
 * Flow", 2007). Unlike the noise itself, it pushes no large part of a fireball one way. */
INLINE vec3 noise_at(uint seed, vec3 at, bool deep) {
    const int x = floor_of(at.x), y = floor_of(at.y), z = deep ? floor_of(at.z) : 0;
    const uint corner = seed + (uint)x * FIREBALL_LATTICE_X + (uint)y * FIREBALL_LATTICE_Y +
                        (uint)z * FIREBALL_LATTICE_Z;
    const vec3 way = {at.x - (float)x, at.y - (float)y, deep ? at.z - (float)z : 0.0f};
    const float right = eased(way.x), up = eased(way.y), forward = eased(way.z);
    const layer rear = layer_at(corner, right, up);
    const layer front = deep ? layer_at(corner + FIREBALL_LATTICE_Z, right, up) : rear;
    const vec3 by_x = scaled3(lerp3(rear.along_x, front.along_x, forward), steepness(way.x));
    const vec3 by_y = scaled3(lerp3(rear.along_y, front.along_y, forward), steepness(way.y));
    const vec3 by_z = scaled3(difference3(front.value, rear.value), steepness(way.z));
    return (vec3){by_y.z - by_z.y, by_z.x - by_x.z, by_x.y - by_y.x};
}

INLINE vec3 carried_noise(const fireball_stir_lanes *lane, const fireball_turbulence_params *args,
                          int set, noise_set noise, int cell, vec3 point, bool deep) {
    const int stride = args->grid.stride, first = set * (deep ? 3 : 2) * stride;
    const vec3 come = load3(lane->displaced + first, stride, cell, deep);
    store3(lane->displacement + first, stride, cell, come, deep);
    return scaled3(noise_at(noise.seed, scaled3(difference3(point, come), args->lattice), deep),
                   noise.weight);
}

INLINE void stir(const fireball_stir_lanes *lane, const fireball_turbulence_params *args,
                 const noise_set sets[FIREBALL_SETS], int cell, vec3 point, bool deep) {
    const vec3 one = carried_noise(lane, args, 0, sets[0], cell, point, deep);
    const vec3 other = carried_noise(lane, args, 1, sets[1], cell, point, deep);
    const float hot = canonical(saturated(lane->air_temperature[cell] * args->inverse_heat));
    store3(lane->gain, args->grid.stride, cell,
           scaled3((vec3){one.x + other.x, one.y + other.y, one.z + other.z},
                   hot * args->strength * FIREBALL_NOISE_UNIT),
           deep);
}

GRID_STAGE(fireball, stir, SAMPLING_GRAIN) {
    const noise_set sets[FIREBALL_SETS] = {set_in(args, work.substep, 0),
                                           set_in(args, work.substep, 1)};
    for (int element = work.begin; element < work.end; element += PLACES) {
        const int count = places_from(element, work), first = element + AIR_FIRST(args->grid);
        places points;
        find_places(&points, args->grid, element, count);
        SIMD
        for (int slot = 0; slot < count; slot++)
            stir(lane, args, sets, first + slot, place_in(&points, slot), deep);
    }
}
