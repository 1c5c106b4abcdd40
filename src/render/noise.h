/* Chance and noise for pictures. */
#ifndef RENDER_NOISE_H
#define RENDER_NOISE_H

#include <stdint.h>

/* Uniform from 0 to 1, by a hash. */
static inline float chance_of(uint32_t a, uint32_t b) {
    uint32_t bits = a * 0x9e3779b1u + b * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 13) * 0x297a2d39u;
    return (float)(bits >> 8) * 0x1p-24f;
}

/* Value noise from -1 to 1, with features about 1 apart, and that with two finer octaves. */
float noise_at(float x, float y);
float rough_noise_at(float x, float y);

#endif
