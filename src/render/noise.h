/* Chance and noise for pictures. */
#ifndef RENDER_NOISE_H
#define RENDER_NOISE_H

#include "render/simd.h"

#include <stdint.h>

#define NOISE_EXTENT 1e9f /* keeps the lattice's numbers in an int */
#define OCTAVE 2.13f      /* not whole, so that the lattices never line up */

/* Uniform from 0 to 1, by a hash. */
PER_PIXEL float chance_of(uint32_t a, uint32_t b) {
    uint32_t bits = a * 0x9e3779b1u + b * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (float)(int)(bits >> 8) * 0x1p-24f;
}

PER_PIXEL float on_lattice(float x) {
    return copysignf(kept_within(fabsf(x), 0, NOISE_EXTENT), x);
}

PER_PIXEL int lattice_below(float x) {
    return (int)x - (x < (float)(int)x);
}

PER_PIXEL float chance_between(int left, int row, float right) {
    const float first = chance_of((uint32_t)left, (uint32_t)row);
    return first + (chance_of((uint32_t)left + 1, (uint32_t)row) - first) * right;
}

/* Value noise from -1 to 1, with features about 1 apart. */
PER_PIXEL float noise_at(float x, float y) {
    x = on_lattice(x);
    y = on_lattice(y);
    const int left = lattice_below(x), low = lattice_below(y);
    const float right = eased(x - (float)left), up = eased(y - (float)low);
    const float lower = chance_between(left, low, right);
    return 2 * (lower + (chance_between(left, low + 1, right) - lower) * up) - 1;
}

/* That with two finer octaves. */
PER_PIXEL float rough_noise_at(float x, float y) {
    return (4 * noise_at(x, y) + 2 * noise_at((x + y / 2) * OCTAVE, (y - x / 2) * OCTAVE) +
            noise_at(y * OCTAVE * OCTAVE, x * OCTAVE * OCTAVE)) /
           7;
}

#endif
