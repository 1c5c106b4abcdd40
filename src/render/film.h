/* Pictures in linear light, which may be brighter than white. Coordinates are pixels, from the
 * lower left, and a pixel's middle is at a half. */
#ifndef RENDER_FILM_H
#define RENDER_FILM_H

#include "core/failure.h"
#include "render/camera.h"

#include <stdint.h>

typedef struct {
    int width, height;
    vector *pixels; /* the holder frees it */
} film;

bool film_create(film *made, int width, int height, failure *why);

static inline vector *film_at(const film *source, int x, int y) {
    return source->pixels + (ptrdiff_t)y * source->width + x;
}

/* Not a number becomes `least`. */
static inline float held_between(float x, float least, float most) {
    return x > least ? (x < most ? x : most) : least;
}

/* A smooth step, which falls if `end` is before `start`. */
static inline float ramp(float x, float start, float end) {
    const float along = held_between((x - start) / (end - start), 0, 1);
    return along * along * (3 - 2 * along);
}

static inline vector vector_times(vector a, vector b) {
    return (vector){a.x * b.x, a.y * b.y, a.z * b.z};
}

/* Bilinear, and the edge's value beyond the edge. */
static inline vector film_sample(const film *source, float x, float y) {
    x = held_between(x - 0.5f, 0, (float)(source->width - 1));
    y = held_between(y - 0.5f, 0, (float)(source->height - 1));
    const int left = (int)x, low = (int)y, step = left + 1 < source->width;
    const vector *lower = film_at(source, left, low),
                 *upper = film_at(source, left, low + (low + 1 < source->height));
    return vector_mix(vector_mix(lower[0], lower[step], x - (float)left),
                      vector_mix(upper[0], upper[step], x - (float)left), y - (float)low);
}

/* The pixels within `reach` of a point along each axis: from `left` up to, but not, `right`. */
typedef struct {
    int left, right, bottom, top;
} region;
region film_around(const film *source, float x, float y, float reach);

/* A line with round ends, or a disc. */
typedef struct {
    float x, y, to_x, to_y, radius;
} stroke;
void film_cover(film *target, stroke line, vector paint, float opacity);
void film_shine(film *target, stroke line, vector light); /* adds it */

/* Nearly a Gaussian, whose deviation is about `radius`. */
bool film_blur(film *target, int radius, failure *why);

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
