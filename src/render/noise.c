#include "render/noise.h"

#include "render/vector.h"

#define NOISE_EXTENT 1e9f /* keeps the lattice's numbers in an int */
#define OCTAVE 2.13f      /* not whole, so that the lattices never line up */

static int lattice_below(float x) {
    const int whole = (int)held_between(x, -NOISE_EXTENT, NOISE_EXTENT);
    return whole - (x < (float)whole);
}

float noise_at(float x, float y) {
    const int left = lattice_below(x), low = lattice_below(y);
    const float right = ramp(x - (float)left, 0, 1), up = ramp(y - (float)low, 0, 1);
    float rows[2];
    for (uint32_t row = 0; row < 2; row++)
        rows[row] = chance_of((uint32_t)left, (uint32_t)low + row) * (1 - right) +
                    chance_of((uint32_t)left + 1, (uint32_t)low + row) * right;
    return 2 * (rows[0] * (1 - up) + rows[1] * up) - 1;
}

float rough_noise_at(float x, float y) {
    return (4 * noise_at(x, y) + 2 * noise_at((x + y / 2) * OCTAVE, (y - x / 2) * OCTAVE) +
            noise_at(y * OCTAVE * OCTAVE, x * OCTAVE * OCTAVE)) /
           7;
}
