/* Pictures in linear light, which may be brighter than white. Coordinates are pixels, from the
 * lower left, and a pixel's middle is at a half. */
#ifndef RENDER_FILM_H
#define RENDER_FILM_H

#include "core/failure.h"
#include "render/vector.h"

typedef struct {
    int width, height;
    vector *pixels; /* the holder frees it */
} film;

bool film_create(film *made, int width, int height, failure *why);

static inline vector *film_at(const film *source, int x, int y) {
    return source->pixels + (ptrdiff_t)y * source->width + x;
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

#endif
