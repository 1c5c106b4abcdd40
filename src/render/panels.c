/* A scene of several systems, as one picture with a panel for each. Those that share a ground share
 * the first panel, and if that is all of them, it is the whole picture. */
#include "render/canvas.h"
#include "render/frame.h"

#include <math.h>
#include <stdlib.h>

enum { PANEL_WIDTH = 400, PANEL_HEIGHT = 320, GAP = 4 };

/* The mean over a square of the picture, `side` wide, whose lower left corner is at (x, y). */
static void paste_pixel(image *canvas, int column, int row, const image *picture, double x,
                        double y, double side) {
    enum { TAPS = 3 };
    double sums[IMAGE_CHANNELS] = {0};
    for (int tap_y = 0; tap_y < TAPS; tap_y++)
        for (int tap_x = 0; tap_x < TAPS; tap_x++) {
            const double across = fmin(x + side * (tap_x + 0.5) / TAPS, picture->width - 1);
            const double up = fmin(y + side * (tap_y + 0.5) / TAPS, picture->height - 1);
            const uint8_t *pixel = image_pixel(picture, (int)across, picture->height - 1 - (int)up);
            for (int i = 0; i < IMAGE_CHANNELS; i++)
                sums[i] += pixel[IMAGE_ALPHA] * (i == IMAGE_ALPHA ? 1 : pixel[i]);
        }
    if (sums[IMAGE_ALPHA] > 0)
        canvas_blend(canvas, column, row,
                     (colour){sums[0] / sums[IMAGE_ALPHA], sums[1] / sums[IMAGE_ALPHA],
                              sums[2] / sums[IMAGE_ALPHA]},
                     sums[IMAGE_ALPHA] / (TAPS * TAPS * UINT8_MAX));
}

/* As large as fits, in the middle. */
static rectangle fitted(rectangle room, const image *picture, double *side) {
    *side = fmax((double)picture->width / room.width, (double)picture->height / room.height);
    const int width = (int)(picture->width / *side), height = (int)(picture->height / *side);
    return (rectangle){room.x + (room.width - width) / 2, room.y + (room.height - height) / 2,
                       width, height};
}

static void paste(image *canvas, rectangle room, const image *picture) {
    double side;
    const rectangle used = fitted(room, picture, &side);
    for (int y = 0; y < used.height; y++)
        for (int x = 0; x < used.width; x++)
            paste_pixel(canvas, used.x + x, used.y + y, picture, x * side, y * side, side);
}

typedef struct {
    int count, columns, rows;
    const world *shown[PLAN_MAX_PARTS]; /* a part, or for the ground the whole */
} tiling;

static tiling tiling_of(const world *source) {
    tiling all = {.count = source->scene->ground.voxel > 0, .shown = {source}};
    for (size_t part = 0; part < source->scene->part_count; part++)
        if (source->scene->parts[part]->ground_role == GROUND_UNRELATED)
            all.shown[all.count++] = source->parts[part];
    all.columns = (int)ceil(sqrt(all.count));
    all.rows = (all.count + all.columns - 1) / all.columns;
    return all;
}

static bool draw_panel(const world *shown, image *result, failure *why) {
    return (shown->scene->part_count ? frame_draw_ground : frame_draw)(shown, result, why);
}

static bool aim_panel(const world *shown, picture_point at, command *click, failure *why) {
    return (shown->scene->part_count ? frame_aim_ground : frame_aim)(shown, at, click, why);
}

/* In reading order. The first takes the places that would be left over. */
static rectangle panel_of(tiling all, int part) {
    const int spare = all.columns * all.rows - all.count, cell = part == 0 ? 0 : part + spare;
    return (rectangle){cell % all.columns * PANEL_WIDTH + GAP / 2,
                       (all.rows - 1 - cell / all.columns) * PANEL_HEIGHT + GAP / 2,
                       (part == 0 ? 1 + spare : 1) * PANEL_WIDTH - GAP, PANEL_HEIGHT - GAP};
}

bool frame_draw_panels(const world *source, image *result, failure *why) {
    const tiling all = tiling_of(source);
    if (all.count == 1)
        return draw_panel(source, result, why);
    if (!canvas_create(result, all.columns * PANEL_WIDTH, all.rows * PANEL_HEIGHT, why))
        return false;
    canvas_fill(result, (rectangle){0, 0, result->width, result->height}, COLOUR_BACKDROP);
    bool good = true;
    for (int part = 0; good && part < all.count; part++) {
        image picture = {0};
        good = draw_panel(all.shown[part], &picture, why);
        if (good)
            paste(result, panel_of(all, part), &picture);
        free(picture.pixels);
    }
    return good;
}

/* Each system gets a folder with its own frames, and with what it would export alone. */
bool frame_export_panels(const world *source, const char *folder, unsigned frame, bool last,
                         failure *why) {
    bool good = true;
    for (size_t part = 0; good && part < source->scene->part_count; part++) {
        const world *own = source->parts[part];
        image picture = {0};
        char *inner = text_format(why, "%s/%s", folder, own->scene->system->name);
        good = inner &&
               (frame > 0 ||
                (os_make_folder(inner, why) && frame_remove_series(FRAME_PATH, inner, why))) &&
               frame_draw(own, &picture, why) &&
               canvas_save(&picture, why, FRAME_PATH, inner, frame) &&
               frame_export(own, inner, frame, last, why);
        free(picture.pixels);
        free(inner);
    }
    return good;
}

/* Only a painter knows its picture's size, so the part is drawn once more. */
bool frame_aim_panels(const world *source, picture_point at, command *click, failure *why) {
    const tiling all = tiling_of(source);
    if (all.count == 1)
        return aim_panel(source, at, click, why);
    const double x = at.x * all.columns * PANEL_WIDTH, y = at.y * all.rows * PANEL_HEIGHT;
    for (int part = 0; part < all.count; part++) {
        if (!rectangle_holds(panel_of(all, part), x, y))
            continue;
        image picture = {0};
        double side;
        const bool drawn = draw_panel(all.shown[part], &picture, why);
        free(picture.pixels);
        if (!drawn)
            return false;
        const rectangle used = fitted(panel_of(all, part), &picture, &side);
        if (rectangle_holds(used, x, y))
            return aim_panel(all.shown[part], picture_point_in(used, x, y), click, why);
    }
    return FAIL(why, FAILURE_INPUT, "the click is on none of the pictures");
}

void frame_locate_panels(const world *source, const lane *shown, lane_layout *layout) {
    size_t part = source->plan.part_count - 1;
    while (shown < source->plan.lanes + source->plan.parts[part].first_lane)
        part--;
    frame_locate(source->parts[part], shown, layout);
}
