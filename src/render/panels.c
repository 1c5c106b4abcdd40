/* A scene of several systems, as one picture with a panel for each. */
#include "render/canvas.h"
#include "render/frame.h"

#include <math.h>
#include <stdlib.h>

enum { PANEL_WIDTH = 400, PANEL_HEIGHT = 320, GAP = 4, CHANNELS = 4, ALPHA = 3 };

typedef struct {
    int left, bottom, width, height;
} panel;

/* The mean over a square of the picture, `side` wide, whose lower left corner is at (x, y). */
static void paste_pixel(image *canvas, int column, int row, const image *picture, double x,
                        double y, double side) {
    enum { TAPS = 3 };
    double sums[CHANNELS] = {0};
    for (int tap_y = 0; tap_y < TAPS; tap_y++)
        for (int tap_x = 0; tap_x < TAPS; tap_x++) {
            const double across = fmin(x + side * (tap_x + 0.5) / TAPS, picture->width - 1);
            const double up = fmin(y + side * (tap_y + 0.5) / TAPS, picture->height - 1);
            const size_t line = (size_t)picture->height - 1 - (size_t)up;
            const uint8_t *pixel =
                picture->pixels + CHANNELS * (line * (size_t)picture->width + (size_t)across);
            for (int i = 0; i < CHANNELS; i++)
                sums[i] += pixel[ALPHA] * (i == ALPHA ? 1 : pixel[i]);
        }
    if (sums[ALPHA] > 0)
        canvas_blend(canvas, column, row,
                     (colour){sums[0] / sums[ALPHA], sums[1] / sums[ALPHA], sums[2] / sums[ALPHA]},
                     sums[ALPHA] / (TAPS * TAPS * UINT8_MAX));
}

/* As large as fits, in the middle. */
static void paste(image *canvas, panel room, const image *picture) {
    const double side =
        fmax((double)picture->width / room.width, (double)picture->height / room.height);
    const int width = (int)(picture->width / side), height = (int)(picture->height / side);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            paste_pixel(canvas, room.left + (room.width - width) / 2 + x,
                        room.bottom + (room.height - height) / 2 + y, picture, x * side, y * side,
                        side);
}

bool frame_draw_panels(const world *source, image *result, failure *why) {
    const int count = (int)source->scene->part_count;
    const int columns = (int)ceil(sqrt(count)), rows = (count + columns - 1) / columns;
    if (!canvas_create(result, columns * PANEL_WIDTH, rows * PANEL_HEIGHT, why))
        return false;
    /* In reading order. The first takes the places that would be left over. */
    for (int part = 0, cell = 0; part < count; part++) {
        const int span = part == 0 ? 1 + columns * rows - count : 1;
        const panel room = {cell % columns * PANEL_WIDTH + GAP / 2,
                            (rows - 1 - cell / columns) * PANEL_HEIGHT + GAP / 2,
                            span * PANEL_WIDTH - GAP, PANEL_HEIGHT - GAP};
        cell += span;
        image picture = {0};
        if (!frame_draw(source->parts[part], &picture, why))
            return false;
        paste(result, room, &picture);
        free(picture.pixels);
    }
    return true;
}
