/* The camera that sees blasts: shock rings, bloom, flash and shake. Lengths in constants are in the
 * blast's size. */
#include "render/blasts.h"
#include "render/canvas.h"

#include <stdlib.h>
#include <string.h>

#define RING_SECONDS 0.45f
#define RING_REACH 8.0f
#define SEDOV_EXPONENT 0.4f
#define RING_WIDTH 0.3f
#define RING_BEND 0.22f /* how far it moves what is seen through it */

#define BLOOM 0.3f
#define BLOOM_THRESHOLD 0.7f
#define BLOOM_RADIUS 0.016f /* of the picture's width */
#define SHAKE 0.014f        /* likewise, at full trauma */
#define SHAKE_HERTZ 19.0f
#define VIGNETTE 0.75f

static const vector ring_colour = {0.55f, 0.7f, 0.9f}, glare = {0.020f, 0.014f, 0.008f};

/* The legacy ring is pushed out by the same length in every frame. A strong blast wave slows as it
 * spreads its energy over more air (Taylor 1950, Sedov 1946). */
static float ring_radius(float age, bool sedov) {
    return RING_REACH * (sedov ? powf(age / RING_SECONDS, SEDOV_EXPONENT) : age / RING_SECONDS);
}

typedef struct {
    film picture, clearance;
    float x, y, radius, width, strength, bend;
} ring;

/* A lens with a sharp, bright front and a long back. It stays out of solids. */
PER_PIXEL vector seen_through(const ring *own, vector straight, float x, float y) {
    const float across = x - own->x, up = y - own->y, distance = sqrtf(across * across + up * up);
    const float depth = own->radius - distance;
    const int open = film_sample(&own->clearance, x / COARSENESS, y / COARSENESS).x >= 0;
    const float front = either(open, fade(depth, 0, 1.5f), 0);
    const float bulge = front * fade(depth, 3 * own->width, 0),
                rim = front * fade(depth, own->width / 2, 0);
    const float inward = kept_within(own->bend * bulge / distance, 0, 1);
    const vector bent = film_sample(&own->picture, x - across * inward, y - up * inward);
    return vector_plus(vector_mix(straight, bent, bulge), ring_colour,
                       own->strength * (0.5f * rim + 0.07f * bulge));
}

WIDE static void refract_span(ring own, int x, int y, int count) {
    pixel_span span;
    const pixel_row row = film_row(&own.picture, x, y), seen = span_row(&span, 0);
    const int end = blocks_end(0, count);
    EACH_PIXEL
    for (int i = 0; i < end; i++)
        row_set(seen, i,
                seen_through(&own, row_pixel(row, i), (float)(x + i) + 0.5f, (float)y + 0.5f));
    memcpy(row.red, seen.red, (size_t)count * sizeof(float));
    memcpy(row.green, seen.green, (size_t)count * sizeof(float));
    memcpy(row.blue, seen.blue, (size_t)count * sizeof(float));
}

static void refract_row(const ring *own, int y) {
    const float up = (float)y + 0.5f - own->y;
    const float hole = half_chord(fmaxf(own->radius - 3 * own->width, 0), up);
    const region outer = film_around(&own->picture, own->x, 0, half_chord(own->radius, up));
    const int left_end =
                  (int)held_between(own->x - hole + 1, (float)outer.left, (float)outer.right),
              right_start = (int)held_between(own->x + hole, (float)left_end, (float)outer.right);
    for (int x = outer.left; x < left_end; x += FILM_SPAN)
        refract_span(*own, x, y, span_length(x, left_end));
    for (int end = outer.right; end > right_start; end -= FILM_SPAN)
        refract_span(*own, end - span_length(right_start, end), y, span_length(right_start, end));
}

/* A pixel shows what is nearer the middle. So going from the outside in needs no copy. */
static void draw_ring(const blast_list *all, const blast *source, film *target) {
    const float strength = blast_fade(source, (double)RING_SECONDS);
    const ring own = {*target,
                      *all->clearance,
                      source->x,
                      source->y,
                      ring_radius(source->age, all->sedov) * source->size,
                      RING_WIDTH * source->size,
                      strength,
                      RING_BEND * source->size * strength};
    const region near = film_around(target, own.x, own.y, own.radius);
    const int middle = (int)held_between(own.y, (float)near.bottom, (float)near.top);
    for (int y = near.bottom; y < middle; y++)
        refract_row(&own, y);
    for (int y = near.top - 1; y >= middle; y--)
        refract_row(&own, y);
}

PER_PIXEL void gather_excess(pixel_row seen, pixel_row sums, int i) {
    const float red = kept_within(seen.red[i], BLOOM_THRESHOLD, HUGE_VALF);
    row_set(sums, i,
            vector_plus(row_pixel(sums, i), row_pixel(seen, i), 1 - BLOOM_THRESHOLD / red));
}

/* The mean excess of the pixels in each coarse one. Returns false if there is none. */
WIDE static bool find_excess(const film *lit, int x, int coarse_y, film *bright) {
    const int count = span_length(x, lit->width), bottom = COARSENESS * coarse_y;
    const int top = bottom + COARSENESS < lit->height ? bottom + COARSENESS : lit->height;
    int any = 0;
    for (int y = bottom; y < top; y++) {
        const float *red = film_row(lit, x, y).red;
#pragma omp simd reduction(| : any)
        for (int i = 0; i < count; i++)
            any |= red[i] > BLOOM_THRESHOLD;
    }
    if (!any)
        return false;
    pixel_span span = {0};
    const pixel_row sums = span_row(&span, 0), means = film_row(bright, x / COARSENESS, coarse_y);
    for (int y = bottom; y < top; y++) {
        const pixel_row seen = film_row(lit, x, y);
        EACH_PIXEL
        for (int i = 0; i < count; i++)
            gather_excess(seen, sums, i);
    }
    for (int i = 0; COARSENESS * i < count; i++) {
        vector mean = {0};
        for (int k = 0; k < COARSENESS; k++)
            mean = vector_plus(mean, row_pixel(sums, COARSENESS * i + k),
                               1.0f / (COARSENESS * COARSENESS));
        row_set(means, i, mean);
    }
    return true;
}

static bool add_bloom(const film *lit, film *haze, failure *why) {
    film bright;
    if (!film_create(&bright, haze->width, haze->height, why))
        return false;
    bool any = false;
    for (int y = 0; y < bright.height; y++)
        for (int x = 0; x < lit->width; x += FILM_SPAN)
            any |= find_excess(lit, x, y, &bright);
    const bool good = !any || film_blur(&bright, 1 + (int)(BLOOM_RADIUS * (float)haze->width), why);
    for (int i = 0; any && i < 3 * haze->pitch * haze->height; i++)
        haze->values[i] += BLOOM * bright.values[i];
    free(bright.values);
    return good;
}

/* A soft shoulder, and then a screen's gamma of 2. */
PER_PIXEL uint32_t developed(float light) {
    const float held = kept_within(light, 0, 100), raised = held * (1 + held);
    return (uint32_t)(int)(UINT8_MAX * sqrtf(raised / (1 + raised)) + 0.5f);
}

typedef struct {
    const film *lit, *haze;
    float flash;
    int aside, up; /* pixels by which the shake moves the view */
} exposure;

/* The offset from the middle is in shares of the picture's sides. Red is the lowest byte. */
PER_PIXEL uint32_t exposed(vector light, float flash, float across, float up) {
    const vector seen = vector_plus(
        vector_scaled(light, 1 + flash - VIGNETTE * (across * across + up * up)), glare, flash);
    return developed(seen.x) | developed(seen.y) << 8 | developed(seen.z) << 16 | 0xff000000u;
}

static int pixel_within(int pixel, int size) {
    return pixel < 0 ? 0 : pixel < size ? pixel : size - 1;
}

WIDE static void expose_span(exposure shot, int x, int row, image *result) {
    const int width = result->width, count = span_length(x, width);
    const int y = pixel_within(result->height - 1 - row + shot.up, result->height),
              first = x - shot.aside;
    const float up = (float)row / (float)result->height - 0.5f, step = 1 / (float)width;
    pixel_span span;
    uint32_t pixels[FILM_SPAN];
    film_magnify(shot.haze, x, y, count, &span);
    const pixel_row lit = film_row(shot.lit, x, y), haze = span_row(&span, 0);
    EACH_PIXEL
    for (int i = 0; i < count; i++)
        pixels[i] = exposed(vector_plus(row_pixel(lit, i), row_pixel(haze, i), 1), shot.flash,
                            (float)(first + i) * step - 0.5f, up);
    const int begin = pixel_within(first, width + 1), end = pixel_within(first + count, width + 1);
    if (begin < end)
        memcpy(image_pixel(result, begin, row), pixels + (begin - first),
               (size_t)(end - begin) * sizeof *pixels);
}

/* What the shake moves in from beyond an edge is as the edge is. */
static void expose_row(exposure shot, int row, image *result) {
    const int width = result->width;
    for (int x = 0; x < width; x += FILM_SPAN)
        expose_span(shot, x, row, result);
    for (int x = -shot.aside - 1; x >= 0; x--)
        memcpy(image_pixel(result, x, row), image_pixel(result, x + 1, row), IMAGE_CHANNELS);
    for (int x = width - shot.aside; x < width; x++)
        memcpy(image_pixel(result, x, row), image_pixel(result, x - 1, row), IMAGE_CHANNELS);
}

bool blasts_photograph(const blast_list *all, film *lit, film *haze, image *result, failure *why) {
    for (const blast *own = all->items; own < all->items + all->count; own++)
        if (own->age < RING_SECONDS)
            draw_ring(all, own, lit);
    if (!add_bloom(lit, haze, why) || !canvas_create(result, lit->width, lit->height, why))
        return false;
    const float shake =
        SHAKE * (float)lit->width * (float)(all->levels.trauma * all->levels.trauma);
    const exposure shot = {lit, haze, (float)all->levels.flash,
                           (int)lroundf(shake * noise_at(all->seconds * SHAKE_HERTZ, 0)),
                           (int)lroundf(shake * noise_at(all->seconds * SHAKE_HERTZ, 9))};
#pragma omp parallel for schedule(dynamic, 8)
    for (int row = 0; row < lit->height; row++)
        expose_row(shot, row, result);
    return true;
}
