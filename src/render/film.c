#include "render/film.h"

#include <stdlib.h>

enum { BLUR_PASSES = 3, STROKE_BLOCK = 8 };

static int pitch_for(int width) {
    return (width + 2 * FILM_BLOCK - 1) / FILM_BLOCK * FILM_BLOCK;
}

/* A sample of the last row reads one more, and gives it no weight. */
static size_t values_in(int width, int height) {
    return (size_t)3 * (size_t)pitch_for(width) * (size_t)(height + 1);
}

bool film_create(film *made, int width, int height, failure *why) {
    *made = (film){width, height, pitch_for(width),
                   allocate(values_in(width, height), sizeof(float), why)};
    return made->values != NULL;
}

/* `mixed` starts one coarse pixel before the first that `fine` lies in. */
PER_PIXEL void magnify_pixel(const float *mixed, float *fine, int i) {
    const float before = mixed[i] - mixed[i + 1], after = mixed[i + 2] - mixed[i + 1];
    _Static_assert(COARSENESS == 4, "these are the middles of four pixels");
    fine[COARSENESS * i] = mixed[i + 1] + 0.375f * before;
    fine[COARSENESS * i + 1] = mixed[i + 1] + 0.125f * before;
    fine[COARSENESS * i + 2] = mixed[i + 1] + 0.125f * after;
    fine[COARSENESS * i + 3] = mixed[i + 1] + 0.375f * after;
}

WIDE void film_magnify(const film *coarse, int x, int y, int count, pixel_span *fine) {
    const float level =
        held_between(((float)y + 0.5f) / COARSENESS - 0.5f, 0, (float)(coarse->height - 1));
    const float up = level - (float)(int)level;
    const int first = x / COARSENESS, wanted = (count + COARSENESS - 1) / COARSENESS;
    const int before = first > 0 ? -1 : 0, after = wanted - (first + wanted >= coarse->width);
    float *const targets[] = {fine->red, fine->green, fine->blue};
    float mixed[3][FILM_SPAN / COARSENESS + 2];
    for (int channel = 0; channel < 3; channel++) {
        const float *lower = film_row(coarse, first, (int)level).red +
                             (ptrdiff_t)channel * coarse->pitch,
                    *upper = lower + (ptrdiff_t)3 * coarse->pitch;
        float *own = mixed[channel] + 1;
        EACH_PIXEL
        for (int i = 0; i < wanted; i++)
            own[i] = lower[i] + (upper[i] - lower[i]) * up;
        own[-1] = lower[before] + (upper[before] - lower[before]) * up;
        own[wanted] = lower[after] + (upper[after] - lower[after]) * up;
    }
    for (int channel = 0; channel < 3; channel++) {
        float *target = targets[channel];
        EACH_PIXEL
        for (int i = 0; i < wanted; i++)
            magnify_pixel(mixed[channel], target, i);
    }
}

static region region_of(const film *source, float left, float right, float bottom, float top) {
    const float width = (float)source->width, height = (float)source->height;
    return (region){(int)held_between(left, 0, width), (int)held_between(right + 1, 0, width),
                    (int)held_between(bottom, 0, height), (int)held_between(top + 1, 0, height)};
}

region film_around(const film *source, float x, float y, float reach) {
    return region_of(source, x - reach, x + reach, y - reach, y + reach);
}

/* Each pixel under the line keeps 1 - `hidden` of itself, and gains `added`. */
typedef struct {
    vector along, added;
    float inverse_squared_length, radius, hidden;
} brush;

PER_PIXEL void dab(const brush *tip, pixel_row row, int i, float across, float up) {
    const vector offset = {across + (float)i, up, 0};
    const float reached =
        (offset.x * tip->along.x + up * tip->along.y) * tip->inverse_squared_length;
    const vector aside = vector_plus(offset, tip->along, -kept_within(reached, 0, 1));
    const float share =
        kept_within(tip->radius + 0.5f - sqrtf(aside.x * aside.x + aside.y * aside.y), 0, 1);
    row_set(
        row, i,
        vector_plus(vector_scaled(row_pixel(row, i), 1 - tip->hidden * share), tip->added, share));
}

WIDE static void draw(film *target, stroke line, vector added, float hidden) {
    const vector along = {line.to_x - line.x, line.to_y - line.y, 0};
    const float squared = vector_dot(along, along);
    const brush tip = {along, added, squared > 0 ? 1 / squared : 0, line.radius, hidden};
    const float x = line.x + along.x / 2, wide = fabsf(along.x) / 2 + line.radius,
                y = line.y + along.y / 2, tall = fabsf(along.y) / 2 + line.radius;
    const region near = region_of(target, x - wide, x + wide, y - tall, y + tall);
    for (int row = near.bottom; row < near.top; row++)
        for (int first = near.left; first < near.right; first += STROKE_BLOCK) {
            const pixel_row pixels = film_row(target, first, row);
            const float across = (float)first + 0.5f - line.x, up = (float)row + 0.5f - line.y;
            EACH_PIXEL
            for (int i = 0; i < STROKE_BLOCK; i++)
                dab(&tip, pixels, i, across, up);
        }
}

void film_cover(film *target, stroke line, vector paint, float opacity) {
    draw(target, line, vector_scaled(paint, opacity), opacity);
}

void film_shine(film *target, stroke line, vector light) {
    draw(target, line, light, 0);
}

static const float *row_within(const film *source, int y) {
    return film_row(source, 0, y < 0 ? 0 : y < source->height ? y : source->height - 1).red;
}

/* A running mean up the columns, all of them at once. */
WIDE static void average_columns(const film *source, film *target, int radius) {
    *target = (film){source->width, source->height, source->pitch, target->values};
    const int count = 3 * source->pitch;
    const float share = 1 / (float)(2 * radius + 1);
    float *mean = target->values;
    for (int y = -radius; y <= radius; y++) {
        const float *gained = row_within(source, y), kept = y > -radius;
        EACH_PIXEL
        for (int i = 0; i < count; i++)
            mean[i] = mean[i] * kept + gained[i] * share;
    }
    for (int y = 1; y < source->height; y++, mean += count) {
        const float *gained = row_within(source, y + radius),
                    *lost = row_within(source, y - radius - 1);
        EACH_PIXEL
        for (int i = 0; i < count; i++)
            mean[count + i] = mean[i] + (gained[i] - lost[i]) * share;
    }
}

static void transpose(const film *source, film *target) {
    *target = (film){source->height, source->width, pitch_for(source->height), target->values};
    for (int y = 0; y < target->height; y++) {
        const pixel_row row = film_row(target, 0, y);
        for (int x = 0; x < target->width; x++)
            row_set(row, x, row_pixel(film_row(source, 0, x), y));
    }
}

bool film_blur(film *target, int radius, failure *why) {
    const size_t upright = values_in(target->width, target->height),
                 turned = values_in(target->height, target->width),
                 most = upright > turned ? upright : turned;
    float *room = allocate(2 * most, sizeof(float), why);
    if (!room)
        return false;
    film spare[2] = {{.values = room}, {.values = room + most}};
    const film *latest = target;
    for (int step = 0; step < 2 * BLUR_PASSES + 1; step++) {
        if (step == BLUR_PASSES)
            transpose(latest, &spare[step % 2]);
        else
            average_columns(latest, &spare[step % 2], radius);
        latest = &spare[step % 2];
    }
    transpose(latest, target);
    free(room);
    return true;
}
