/* Pictures in linear light, which may be brighter than white. Coordinates are pixels, from the
 * lower left, and a pixel's middle is at a half. */
#ifndef RENDER_FILM_H
#define RENDER_FILM_H

#include "core/failure.h"
#include "render/simd.h"
#include "render/vector.h"

enum { COARSENESS = 4 };  /* pixels along one of a coarse film, which holds what is blurry anyway */
enum { FILM_BLOCK = 16 }; /* a loop may run on past a row's end, by up to this many pixels */
enum { FILM_SPAN = 256 }; /* pixels of a row that are worked on together */

/* Each row holds its reds, then its greens and then its blues, `pitch` apart. */
typedef struct {
    int width, height, pitch;
    float *values; /* the holder frees it */
} film;

bool film_create(film *made, int width, int height, failure *why);

/* Pixels side by side, in a film or in a span. */
typedef struct {
    float *red, *green, *blue;
} pixel_row;

typedef struct {
    float red[FILM_SPAN], green[FILM_SPAN], blue[FILM_SPAN];
} pixel_span;

PER_PIXEL pixel_row film_row(const film *source, int x, int y) {
    float *red = source->values + (ptrdiff_t)y * 3 * source->pitch + x;
    return (pixel_row){red, red + source->pitch, red + (ptrdiff_t)2 * source->pitch};
}

PER_PIXEL pixel_row span_row(pixel_span *span, int x) {
    return (pixel_row){span->red + x, span->green + x, span->blue + x};
}

PER_PIXEL vector row_pixel(pixel_row row, int x) {
    return (vector){row.red[x], row.green[x], row.blue[x]};
}

PER_PIXEL void row_set(pixel_row row, int x, vector value) {
    row.red[x] = value.x;
    row.green[x] = value.y;
    row.blue[x] = value.z;
}

PER_PIXEL int span_length(int first, int end) {
    return end - first < FILM_SPAN ? end - first : FILM_SPAN;
}

/* Where a loop from `first` ends, if it takes whole blocks until it has reached `end`. */
PER_PIXEL int blocks_end(int first, int end) {
    return first + (end - first + FILM_BLOCK - 1) / FILM_BLOCK * FILM_BLOCK;
}

/* Of a circle, along the row that is `up` from its middle. */
PER_PIXEL float half_chord(float radius, float up) {
    return sqrtf(kept_within(radius * radius - up * up, 0, HUGE_VALF));
}

/* Between values whose rows are `pitch` apart, at a place with no negative coordinate. It returns
 * the slopes along x and y, and the value as z. */
PER_PIXEL vector sloped_between(const float *values, int pitch, float x, float y) {
    const int first = (int)y * pitch + (int)x;
    const float right = x - (float)(int)x, up = y - (float)(int)y;
    const float lower_slope = (values + 1)[first] - values[first],
                upper_slope = (values + pitch + 1)[first] - (values + pitch)[first];
    const float lower = values[first] + lower_slope * right,
                upper = (values + pitch)[first] + upper_slope * right;
    return (vector){lower_slope + (upper_slope - lower_slope) * up, upper - lower,
                    lower + (upper - lower) * up};
}

/* That of one channel of a film, with the edge's value beyond the edge. */
PER_PIXEL vector film_sloped(const film *source, int channel, float x, float y) {
    return sloped_between(source->values + (ptrdiff_t)channel * source->pitch, 3 * source->pitch,
                          kept_within(x - 0.5f, 0, (float)(source->width - 1)),
                          kept_within(y - 0.5f, 0, (float)(source->height - 1)));
}

PER_PIXEL vector film_sample(const film *source, float x, float y) {
    return (vector){film_sloped(source, 0, x, y).z, film_sloped(source, 1, x, y).z,
                    film_sloped(source, 2, x, y).z};
}

/* Samples a coarse film at a span of fine pixels, whose `x` is a multiple of COARSENESS. */
void film_magnify(const film *coarse, int x, int y, int count, pixel_span *fine);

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
