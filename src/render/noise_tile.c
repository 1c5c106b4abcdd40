/* The cellular noise is that of Worley, "A Cellular Texture Basis Function", 1996. */
#include "render/noise_tile.h"

#include "render/noise.h"

#include <string.h>

enum { FINE_FEATURES = 13 }; /* shares no factor with the first octave's, so no lattices line up */
#define PUFF_GAIN 2.2f       /* over the squared distance to a billow's middle, in features */
#define WIDEST_PUFF 0.9f     /* features */

static quad *texel_at(noise_tile *tile, int x, int y, int z) {
    return &tile->texels[x + y * TILE_PITCH + z * TILE_SLAB];
}

/* Three numbers from 0 to 1. */
static quad drawn(uint32_t seed, int point) {
    const uint32_t first = 3 * (uint32_t)point;
    return (quad){chance_of(seed, first), chance_of(seed, first + 1), chance_of(seed, first + 2)};
}

/* Between the points of a line of the lattice, which lie `step` apart in memory. */
static quad along(const quad *line, ptrdiff_t step, int features, int texel) {
    const int below = texel * features / TILE_SIDE;
    return quad_mix(line[below * step], line[(below + 1 < features ? below + 1 : 0) * step],
                    eased((float)(texel * features % TILE_SIDE) / TILE_SIDE));
}

static void add_shifts(noise_tile *tile, uint32_t seed, int features, float strength) {
    enum { MOST = FINE_FEATURES };
    quad lattice[MOST * MOST * MOST], layer[MOST * MOST], line[MOST];
    const int square = features * features;
    for (int i = 0; i < square * features; i++)
        lattice[i] = (2 * drawn(seed, i) - (quad){1, 1, 1, 0}) * strength;
    for (int z = 0; z < TILE_SIDE; z++) {
        for (int i = 0; i < square; i++)
            layer[i] = along(lattice + i, square, features, z);
        for (int y = 0; y < TILE_SIDE; y++) {
            for (int i = 0; i < features; i++)
                line[i] = along(layer + i, features, features, y);
            for (int x = 0; x < TILE_SIDE; x++)
                *texel_at(tile, x, y, z) += along(line, 1, features, x);
        }
    }
}

typedef float tile_values[TILE_SIDE][TILE_SIDE][TILE_SIDE];

/* Lowers the squared distances of the texels within reach of a billow's middle. */
static void add_billow(tile_values nearest, quad middle, float reach) {
    const int wrap = TILE_SIDE - 1;
    const whole_quad low = quad_whole(middle - reach) + 1, high = quad_whole(middle + reach);
    for (int z = low[2]; z <= high[2]; z++)
        for (int y = low[1]; y <= high[1]; y++) {
            const float up = (float)y - middle[1], forward = (float)z - middle[2];
            float *line = nearest[z & wrap][y & wrap];
            for (int x = low[0]; x <= high[0]; x++) {
                const float across = (float)x - middle[0];
                const float squared = across * across + (up * up + forward * forward);
                line[x & wrap] = squared < line[x & wrap] ? squared : line[x & wrap];
            }
        }
}

static void add_puffs(noise_tile *tile, uint32_t seed, int features, float strength) {
    enum { TEXELS = TILE_SIDE * TILE_SIDE * TILE_SIDE };
    const float spacing = (float)TILE_SIDE / (float)features, reach = WIDEST_PUFF * spacing;
    tile_values nearest;
    float *each = (float *)nearest, sum = 0;
    for (int i = 0; i < TEXELS; i++)
        each[i] = reach * reach;
    for (int i = 0; i < features * features * features; i++) {
        const whole_quad corner = {i % features, i / features % features, i / features / features};
        add_billow(nearest,
                   (__builtin_convertvector(corner, quad) + drawn(seed, i)) * spacing + TILE_SIDE,
                   reach);
    }
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < TEXELS; i++)
        sum += each[i];
    const float mean = sum / TEXELS, gain = strength * PUFF_GAIN / (spacing * spacing);
    for (int z = 0; z < TILE_SIDE; z++)
        for (int y = 0; y < TILE_SIDE; y++)
            for (int x = 0; x < TILE_SIDE; x++)
                (*texel_at(tile, x, y, z))[TILE_PUFF] += (mean - nearest[z][y][x]) * gain;
}

void noise_tile_fill(noise_tile *tile, uint32_t seed) {
    memset(tile, 0, sizeof *tile);
    add_shifts(tile, 4 * seed, TILE_FEATURES, 1);
    add_shifts(tile, 4 * seed + 1, FINE_FEATURES, TILE_ROUGHNESS);
    add_puffs(tile, 4 * seed + 2, TILE_FEATURES, 1);
    add_puffs(tile, 4 * seed + 3, FINE_FEATURES, TILE_ROUGHNESS * TILE_ROUGHNESS);
    for (int z = 0; z < TILE_SIDE; z++) {
        for (int y = 0; y < TILE_SIDE; y++)
            *texel_at(tile, TILE_SIDE, y, z) = *texel_at(tile, 0, y, z);
        memcpy(texel_at(tile, 0, TILE_SIDE, z), texel_at(tile, 0, 0, z), TILE_PITCH * sizeof(quad));
    }
    memcpy(texel_at(tile, 0, 0, TILE_SIDE), tile->texels, TILE_SLAB * sizeof(quad));
}
