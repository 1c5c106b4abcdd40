#include "render/film.h"

#include <stdlib.h>

enum { BLUR_PASSES = 3 };

bool film_create(film *made, int width, int height, failure *why) {
    *made = (film){width, height, allocate((size_t)width * (size_t)height, sizeof(vector), why)};
    return made->pixels != NULL;
}

region film_around(const film *source, float x, float y, float reach) {
    const float width = (float)source->width, height = (float)source->height;
    return (region){
        (int)held_between(x - reach, 0, width), (int)held_between(x + reach + 1, 0, width),
        (int)held_between(y - reach, 0, height), (int)held_between(y + reach + 1, 0, height)};
}

/* Each pixel under the line keeps 1 - `hidden` of itself, and gains `added`. */
static void draw(film *target, stroke line, vector added, float hidden) {
    const vector along = {line.to_x - line.x, line.to_y - line.y, 0};
    const float squared = vector_dot(along, along), inverse = squared > 0 ? 1 / squared : 0;
    const region near = film_around(target, line.x + along.x / 2, line.y + along.y / 2,
                                    sqrtf(squared) / 2 + line.radius + 1);
    for (int y = near.bottom; y < near.top; y++)
        for (int x = near.left; x < near.right; x++) {
            const vector offset = {(float)x + 0.5f - line.x, (float)y + 0.5f - line.y, 0};
            const vector aside = vector_plus(
                offset, along, -held_between(vector_dot(offset, along) * inverse, 0, 1));
            const float share =
                held_between(line.radius + 0.5f - sqrtf(vector_dot(aside, aside)), 0, 1);
            vector *pixel = film_at(target, x, y);
            *pixel = vector_plus(vector_scaled(*pixel, 1 - hidden * share), added, share);
        }
}

void film_cover(film *target, stroke line, vector paint, float opacity) {
    draw(target, line, vector_scaled(paint, opacity), opacity);
}

void film_shine(film *target, stroke line, vector light) {
    draw(target, line, light, 0);
}

/* A running mean along rows, written as columns, so that two calls blur both ways. */
static void blur_and_turn(const film *source, film *turned, int radius) {
    *turned = (film){source->height, source->width, turned->pixels};
    const int last = source->width - 1;
    for (int y = 0; y < source->height; y++) {
        const vector *row = film_at(source, 0, y);
        vector sum = vector_scaled(row[0], (float)radius + 1);
        for (int x = 0; x < radius; x++)
            sum = vector_plus(sum, row[x < last ? x : last], 1);
        for (int x = 0; x <= last; x++) {
            sum = vector_plus(sum, row[x + radius < last ? x + radius : last], 1);
            sum = vector_plus(sum, row[x > radius ? x - radius - 1 : 0], -1);
            *film_at(turned, y, x) = vector_scaled(sum, 1 / (float)(2 * radius + 1));
        }
    }
}

bool film_blur(film *target, int radius, failure *why) {
    film turned;
    if (!film_create(&turned, target->height, target->width, why))
        return false;
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        blur_and_turn(target, &turned, radius);
        blur_and_turn(&turned, target, radius);
    }
    free(turned.pixels);
    return true;
}
