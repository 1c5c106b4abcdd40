/* Anti-aliased drawing on an opaque image. Coordinates are pixels, from the lower left. */
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include "formats/png.h"

typedef struct {
    double red, green, blue; /* 0 to 255 */
} colour;

colour colour_mix(colour from, colour to, double share); /* the share is clamped */

/* Black through red and yellow to white, as `heat` goes from 0 to 1. */
colour colour_of_heat(double heat);

bool canvas_create(image *canvas, int width, int height, failure *why);
void canvas_blend(image *canvas, int x, int y, colour paint, double coverage);

/* A ring between two radii; an inner radius under 0 makes it a disc. */
void canvas_ring(image *canvas, double x, double y, double inner, double outer, colour paint,
                 double opacity);

#endif
