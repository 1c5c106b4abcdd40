/* A block of noise that repeats along each axis, so that one lookup gives two octaves. */
#ifndef RENDER_NOISE_TILE_H
#define RENDER_NOISE_TILE_H

#include "render/quad.h"

#include <stdint.h>

enum { TILE_SIDE = 32, TILE_FEATURES = 6 /* of the first octave, along a side */ };
enum { TILE_PITCH = TILE_SIDE + 1, TILE_SLAB = TILE_PITCH * TILE_PITCH };
enum { TILE_PUFF = 3 };

#define TILE_ROUGHNESS 0.62f /* of an octave, over the one before */

/* A texel holds a shift along each axis, from value noise, and then how puffed out its place is,
 * from cellular noise: round billows with creases between them. Each has a mean of 0, and is mostly
 * within 1 of that. The first texel of each line is stored again after the last. */
typedef struct {
    quad texels[TILE_PITCH * TILE_SLAB];
} noise_tile;

void noise_tile_fill(noise_tile *tile, uint32_t seed);

/* At a place in texels, with no negative coordinate. */
static inline quad noise_tile_at(const noise_tile *tile, quad at) {
    const whole_quad texel = quad_whole(at) & (TILE_SIDE - 1);
    return quad_trilinear(&tile->texels[texel[0] + texel[1] * TILE_PITCH + texel[2] * TILE_SLAB],
                          TILE_PITCH, TILE_SLAB, quad_fraction(at));
}

#endif
