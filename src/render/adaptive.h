/* Fills a picture from as few rays as its smoothness allows. Rays go through the corners of small
 * squares. A square whose corners agree is interpolated, and any other is divided. */
#ifndef RENDER_ADAPTIVE_H
#define RENDER_ADAPTIVE_H

#include "formats/png.h"
#include "render/quad.h"

/* The colour that a pixel shows times its alpha, and then its alpha, each from 0 to 1. Rows count
 * from the top. Threads call it at once, and also for a few pixels past the picture's edges. */
typedef quad pixel_shader(const void *context, int x, int row);

/* Nothing that is at least `smallest` pixels wide is missed. */
void adaptive_fill(image *picture, float smallest, pixel_shader *shade, const void *context);

#endif
