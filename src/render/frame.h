/* Pictures of a world. They read lanes and events, and change neither. */
#ifndef RENDER_FRAME_H
#define RENDER_FRAME_H

#include "engine/world.h"
#include "formats/png.h"

bool frame_can_draw(const scene *source);

/* Draws the host's copy of the state. The caller frees the pixels. */
bool frame_draw(const world *source, image *result, failure *why);

/* One for each system that has a picture. */
bool frame_draw_lab(const world *source, image *result, failure *why);

#endif
