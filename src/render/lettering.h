/* Small capitals, for labels. */
#ifndef RENDER_LETTERING_H
#define RENDER_LETTERING_H

#include "render/canvas.h"

enum { LETTER_WIDTH = 8, LETTER_HEIGHT = 10 }; /* pixels, with the gap to the next letter */

/* From its lower left corner. A character with no letter is left blank. */
void lettering_draw(image *canvas, int x, int y, const char *words, colour paint);

#endif
