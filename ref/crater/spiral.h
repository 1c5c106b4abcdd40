/* The rays of Mk4 and Mk5: unit steps in fixed point, from the middle of the burst's voxel. They
 * lie on the spiral of Rakhmanov, Saff and Zhou, "Minimal discrete energy on the sphere" (1994).
 * Its azimuth grows by 3.6 / sqrt(N (1 - h^2)) a ray, which sums to a multiple of the polar angle.
 */
#ifndef REF_CRATER_SPIRAL_H
#define REF_CRATER_SPIRAL_H

#include "ref/crater/terrain.h"

enum { UNIT = 1 << CRATER_HEADING_BITS, HALF_WORD = 16 };

INLINE uint high_product(uint a, uint b) {
    return (uint)((uint64_t)a * b >> 32);
}

/* The largest number whose high product with itself is at most x. */
INLINE uint fraction_root(uint x) {
    const uint near = (uint)sqrt((x + 1.0) * 0x1p32);
    return near - (high_product(near, near) > x);
}

/* asin(sqrt(height)), up to the equator. */
INLINE uint half_polar_angle(uint height) {
    uint sum = CRATER_ONE;
    UNROLL
    for (uint n = 2 * CRATER_ARCSINE_TERMS; n > 0; n -= 2)
        sum = CRATER_ONE + high_product(sum, height) / (n * (n + 1)) * (n - 1) * (n - 1);
    return high_product(sum, fraction_root(height));
}

INLINE int times_sine(uint length, uint turn) {
    const uint doubled = turn << 1, folded = doubled > CRATER_HALF_TURN ? -doubled : doubled;
    const uint angle = high_product(folded, CRATER_QUARTER_PI);
    const uint square = high_product(angle, angle) << 2;
    uint sum = CRATER_ONE;
    UNROLL
    for (uint n = 2 * CRATER_SINE_TERMS; n > 0; n -= 2)
        sum = CRATER_ONE - (high_product(sum, square) << 2) / (n * (n + 1));
    const int size = (int)high_product(high_product(sum, angle), length << 4);
    return turn < CRATER_HALF_TURN ? size : -size;
}

INLINE crater_voxel heading_of(const crater_spiral_params *args, uint ray) {
    const uint height = ray * args->rise + high_product(ray, args->rise_fraction);
    const uint angle = height < CRATER_HALF_TURN
                           ? half_polar_angle(height)
                           : 2 * half_polar_angle(CRATER_HALF_TURN) - half_polar_angle(~height);
    const uint azimuth = angle * args->winding, across = whole_root(high_product(height, ~height));
    return (crater_voxel){times_sine(across, azimuth + CRATER_HALF_TURN / 2),
                          (int)(height >> HALF_WORD) - UNIT, times_sine(across, azimuth)};
}

INLINE crater_voxel voxel_along(const crater_slice *job, crater_voxel heading, int step) {
    return (crater_voxel){job->burst.x + ((UNIT / 2 + step * heading.x) >> CRATER_HEADING_BITS),
                          job->burst.y + ((UNIT / 2 + step * heading.y) >> CRATER_HEADING_BITS),
                          job->burst.z + ((UNIT / 2 + step * heading.z) >> CRATER_HEADING_BITS)};
}

#endif
