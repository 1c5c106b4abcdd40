/* Anti-aliased drawing on an opaque image. Coordinates are pixels, from the lower left. */
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include "formats/png.h"

typedef struct {
    double red, green, blue; /* 0 to 255 */
} colour;

typedef struct {
    int x, y, width, height;
} rectangle;

static inline bool rectangle_holds(rectangle box, double x, double y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

#define COLOUR_BLACK ((colour){0, 0, 0})
#define COLOUR_BACKDROP ((colour){14, 16, 22})

colour colour_mix(colour from, colour to, double share); /* the share is clamped */

/* Black through red and yellow to white, as `heat` goes from 0 to 1. */
colour colour_of_heat(double heat);

bool canvas_create(image *canvas, int width, int height, failure *why);

/* Each of these leaves out what is off the canvas. */
void canvas_blend(image *canvas, int x, int y, colour paint, double coverage);
void canvas_fill(image *canvas, rectangle box, colour paint);
void canvas_disc(image *canvas, double x, double y, double radius, colour paint, double opacity);

/* Writes a PNG at a formatted path. */
bool canvas_save(const image *canvas, failure *why, const char *format, ...) PRINTF_LIKE(3);

#endif
