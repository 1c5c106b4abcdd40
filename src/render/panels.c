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
static panel fitted(panel room, const image *picture, double *side) {
    *side = fmax((double)picture->width / room.width, (double)picture->height / room.height);
    const int width = (int)(picture->width / *side), height = (int)(picture->height / *side);
    return (panel){room.left + (room.width - width) / 2, room.bottom + (room.height - height) / 2,
                   width, height};
}

static void paste(image *canvas, panel room, const image *picture) {
    double side;
    const panel used = fitted(room, picture, &side);
    for (int y = 0; y < used.height; y++)
        for (int x = 0; x < used.width; x++)
            paste_pixel(canvas, used.left + x, used.bottom + y, picture, x * side, y * side, side);
}

typedef struct {
    int count, columns, rows;
} tiling;

static tiling tiling_of(const world *source) {
    const int count = (int)source->scene->part_count, columns = (int)ceil(sqrt(count));
    return (tiling){count, columns, (count + columns - 1) / columns};
}

/* In reading order. The first takes the places that would be left over. */
static panel panel_of(tiling all, int part) {
    const int spare = all.columns * all.rows - all.count, cell = part == 0 ? 0 : part + spare;
    return (panel){cell % all.columns * PANEL_WIDTH + GAP / 2,
                   (all.rows - 1 - cell / all.columns) * PANEL_HEIGHT + GAP / 2,
                   (part == 0 ? 1 + spare : 1) * PANEL_WIDTH - GAP, PANEL_HEIGHT - GAP};
}

bool frame_draw_panels(const world *source, image *result, failure *why) {
    const tiling all = tiling_of(source);
    if (!canvas_create(result, all.columns * PANEL_WIDTH, all.rows * PANEL_HEIGHT, why))
        return false;
    for (int y = 0; y < result->height; y++)
        for (int x = 0; x < result->width; x++)
            canvas_blend(result, x, y, (colour){14, 15, 20}, 1);
    for (int part = 0; part < all.count; part++) {
        image picture = {0};
        if (!frame_draw(source->parts[part], &picture, why))
            return false;
        paste(result, panel_of(all, part), &picture);
        free(picture.pixels);
    }
    return true;
}

/* Each system gets a folder with its own frames, and with what it would export alone. */
bool frame_export_panels(const world *source, const char *folder, unsigned frame, bool last,
                         failure *why) {
    bool good = true;
    for (size_t part = 0; good && part < source->scene->part_count; part++) {
        const world *own = source->parts[part];
        image picture = {0};
        char *inner = text_format(why, "%s/%s", folder, own->scene->system->name);
        char *path = inner ? text_format(why, FRAME_PATH, inner, frame) : NULL;
        good = path &&
               (frame > 0 ||
                (os_make_folder(inner, why) && frame_remove_series(FRAME_PATH, inner, why))) &&
               frame_draw(own, &picture, why) && image_write_png(path, &picture, why) &&
               frame_export(own, inner, frame, last, why);
        free(picture.pixels);
        free(path);
        free(inner);
    }
    return good;
}

static bool point_within(panel room, double x, double y, picture_point *within) {
    *within = (picture_point){(x - room.left) / room.width, (y - room.bottom) / room.height};
    return within->x >= 0 && within->x < 1 && within->y >= 0 && within->y < 1;
}

/* Only a painter knows its picture's size, so the part is drawn once more. */
bool frame_aim_panels(const world *source, picture_point at, command *click, failure *why) {
    const tiling all = tiling_of(source);
    const double x = at.x * all.columns * PANEL_WIDTH, y = at.y * all.rows * PANEL_HEIGHT;
    for (int part = 0; part < all.count; part++) {
        if (!point_within(panel_of(all, part), x, y, &at))
            continue;
        image picture = {0};
        double side;
        const bool drawn = frame_draw(source->parts[part], &picture, why);
        free(picture.pixels);
        if (!drawn)
            return false;
        if (point_within(fitted(panel_of(all, part), &picture, &side), x, y, &at))
            return frame_aim(source->parts[part], at, click, why);
    }
    return FAIL(why, FAILURE_INPUT, "the click is on none of the pictures");
}

void frame_locate_panels(const world *source, const lane *shown, lane_layout *layout) {
    size_t part = source->plan.part_count - 1;
    while (shown < source->plan.lanes + source->plan.parts[part].first_lane)
        part--;
    frame_locate(source->parts[part], shown, layout);
}
