#include "render/canvas.h"

#include "core/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double saturate(double x) {
    return x > 0 ? (x < 1 ? x : 1) : 0;
}

colour colour_mix(colour from, colour to, double share) {
    share = saturate(share);
    return (colour){from.red + (to.red - from.red) * share,
                    from.green + (to.green - from.green) * share,
                    from.blue + (to.blue - from.blue) * share};
}

colour colour_of_heat(double heat) {
    static const colour stops[] = {
        {16, 18, 26}, {96, 22, 24}, {206, 62, 16}, {250, 156, 34}, {255, 240, 190}};
    const size_t last = COUNT_OF(stops) - 1;
    const double along = saturate(heat) * (double)last;
    const size_t stop = (size_t)along < last ? (size_t)along : last - 1;
    return colour_mix(stops[stop], stops[stop + 1], along - (double)stop);
}

bool canvas_create(image *canvas, int width, int height, failure *why) {
    *canvas = (image){width, height, allocate((size_t)width * (size_t)height, IMAGE_CHANNELS, why)};
    return canvas->pixels != NULL;
}

/* No colour is negative, so this rounds to the nearest. */
static uint8_t level_of(double value) {
    return (uint8_t)((int)(2 * value + 1) / 2);
}

static void store(uint8_t *pixel, colour paint) {
    pixel[0] = level_of(paint.red);
    pixel[1] = level_of(paint.green);
    pixel[2] = level_of(paint.blue);
    pixel[IMAGE_ALPHA] = UINT8_MAX;
}

void canvas_blend(image *canvas, int x, int y, colour paint, double coverage) {
    if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
        return;
    uint8_t *pixel = image_pixel(canvas, x, canvas->height - 1 - y);
    store(pixel, colour_mix((colour){pixel[0], pixel[1], pixel[2]}, paint, coverage));
}

void canvas_fill(image *canvas, rectangle box, colour paint) {
    const int left = box.x > 0 ? box.x : 0, bottom = box.y > 0 ? box.y : 0;
    const int right = box.x + box.width < canvas->width ? box.x + box.width : canvas->width,
              top = box.y + box.height < canvas->height ? box.y + box.height : canvas->height;
    uint8_t pixel[IMAGE_CHANNELS];
    store(pixel, paint);
    for (int y = bottom; y < top; y++) {
        uint8_t *row = image_pixel(canvas, 0, canvas->height - 1 - y);
        for (ptrdiff_t x = left; x < right; x++)
            memcpy(row + x * IMAGE_CHANNELS, pixel, sizeof pixel);
    }
}

void canvas_disc(image *canvas, double x, double y, double radius, colour paint, double opacity) {
    if (!(fabs(x) + fabs(y) < 4 * IMAGE_MAX_SIDE)) /* far off, or not a number */
        return;
    for (int row = (int)(y - radius - 1); row <= (int)(y + radius + 1); row++)
        for (int column = (int)(x - radius - 1); column <= (int)(x + radius + 1); column++) {
            const double across = column + 0.5 - x, up = row + 0.5 - y;
            canvas_blend(canvas, column, row, paint,
                         opacity * saturate(radius - sqrt(across * across + up * up) + 0.5));
        }
}

bool canvas_save(const image *canvas, failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *path = text_format_list(why, format, arguments);
    va_end(arguments);
    const bool good = path && image_write_png(path, canvas, why);
    free(path);
    return good;
}
