#include "render/flipbook.h"

#include "formats/json.h"
#include "formats/output.h"
#include "render/frame.h"
#include "render/vector.h"

#include <stdlib.h>
#include <string.h>

#define COLOUR_PATH "%s/flipbook.png"
#define MOTION_PATH "%s/flipbook_motion.png"
#define NOTES_PATH "%s/flipbook.json"
enum { NOTES_VERSION = 1 };
enum { GUTTER = 1 }; /* clear pixels that a crop leaves, so that tiles do not bleed */
enum { STILL = 128, FULL_MOTION = 127 }; /* a motion vector's byte, and its furthest from that */

typedef struct {
    const char *folder;
    unsigned frames;
    int across, down;             /* tiles */
    int width, height;            /* of a frame */
    int left, top, right, bottom; /* its part in a tile: up to, but not, the last two */
    int factor, tile_width, tile_height;
    double motion_range; /* tiles from a frame to the next, at FULL_MOTION */
} book;

static bool read_frame(book *own, unsigned index, image *frame, failure *why) {
    char *path = text_format(why, FRAME_PATH, own->folder, index);
    bool good = path && image_read_png(path, frame, why);
    if (good && !own->width) {
        own->width = frame->width;
        own->height = frame->height;
    }
    good = good && ((frame->width == own->width && frame->height == own->height) ||
                    FAIL(why, FAILURE_FILE, "%s was changed during the run", path));
    free(path);
    return good;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static void widen_crop(book *own, const image *frame) {
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            if (image_pixel(frame, x, y)[IMAGE_ALPHA]) {
                own->left = smaller(own->left, larger(x - GUTTER, 0));
                own->top = smaller(own->top, larger(y - GUTTER, 0));
                own->right = larger(own->right, smaller(x + 1 + GUTTER, frame->width));
                own->bottom = larger(own->bottom, smaller(y + 1 + GUTTER, frame->height));
            }
}

static bool is_whole(const book *own) {
    return own->width && own->right - own->left == own->width &&
           own->bottom - own->top == own->height;
}

/* Frames that are all clear stay whole. */
static bool lay_out(book *own, bool crop, failure *why) {
    own->left = own->top = IMAGE_MAX_SIDE;
    for (unsigned index = 0; index < (crop ? own->frames : 1) && !is_whole(own); index++) {
        image frame = {0};
        const bool good = read_frame(own, index, &frame, why);
        if (good && crop)
            widen_crop(own, &frame);
        free(frame.pixels);
        if (!good)
            return false;
    }
    if (!own->right) {
        own->left = own->top = 0;
        own->right = own->width;
        own->bottom = own->height;
    }
    const int width = own->right - own->left, height = own->bottom - own->top,
              most = IMAGE_MAX_SIDE / own->across;
    own->factor = (larger(width, height) + most - 1) / most;
    own->tile_width = (width + own->factor - 1) / own->factor;
    own->tile_height = (height + own->factor - 1) / own->factor;
    return true;
}

static uint8_t *tile_pixel(const book *own, const image *sheet, unsigned index, int x, int y) {
    return image_pixel(sheet, (int)index % own->across * own->tile_width + x,
                       (int)index / own->across * own->tile_height + y);
}

/* The mean of a square of pixels, weighted by their alpha so that clear ones leave no fringe. */
static void shrink(const image *frame, int left, int top, int factor, uint8_t *pixel) {
    uint64_t sums[IMAGE_CHANNELS] = {0}, count = 0;
    for (int y = top; y < top + factor && y < frame->height; y++)
        for (int x = left; x < left + factor && x < frame->width; x++, count++) {
            const uint8_t *from = image_pixel(frame, x, y);
            for (int i = 0; i < IMAGE_CHANNELS; i++)
                sums[i] += (uint64_t)from[IMAGE_ALPHA] * (i == IMAGE_ALPHA ? 1 : from[i]);
        }
    for (int i = 0; i < IMAGE_CHANNELS && count && sums[IMAGE_ALPHA]; i++)
        pixel[i] = (uint8_t)(sums[i] / (i == IMAGE_ALPHA ? count : sums[IMAGE_ALPHA]));
}

static bool paste_colours(book *own, image *sheet, unsigned index, failure *why) {
    image frame = {0};
    const bool good = read_frame(own, index, &frame, why);
    for (int y = 0; good && y < own->tile_height; y++) {
        if (own->factor == 1)
            memcpy(tile_pixel(own, sheet, index, 0, y),
                   image_pixel(&frame, own->left, own->top + y),
                   (size_t)own->tile_width * IMAGE_CHANNELS);
        for (int x = 0; own->factor > 1 && x < own->tile_width; x++)
            shrink(&frame, own->left + x * own->factor, own->top + y * own->factor, own->factor,
                   tile_pixel(own, sheet, index, x, y));
    }
    free(frame.pixels);
    return good;
}

/* With no sheet, it only widens the range to hold the frame's motion. */
static void paste_motion(book *own, image *sheet, unsigned index, const motion_field *field,
                         double seconds) {
    const double tiles[2] = {seconds / (own->factor * own->tile_width),
                             seconds / (own->factor * own->tile_height)};
    for (int y = 0; y < own->tile_height; y++)
        for (int x = 0; x < own->tile_width; x++) {
            const float *speed = motion_field_at(
                field, smaller(own->left + x * own->factor + own->factor / 2, own->width - 1),
                smaller(own->top + y * own->factor + own->factor / 2, own->height - 1));
            for (int axis = 0; axis < 2; axis++) {
                const double moved = (double)speed[axis] * tiles[axis];
                if (!sheet)
                    own->motion_range = fmax(own->motion_range, fabs(moved));
                else if (moved != 0)
                    tile_pixel(own, sheet, index, x, y)[axis] =
                        (uint8_t)(STILL + lround(moved / own->motion_range * FULL_MOTION));
            }
        }
}

/* Each frame's motion lasts until the next shows, so the last frame has none. */
static bool pass_over_motion(book *own, image *sheet, failure *why) {
    motion_field *field = motion_field_load(own->folder, 0, own->width, own->height, why);
    for (unsigned index = 0; field && index + 1 < own->frames; index++) {
        motion_field *next =
            motion_field_load(own->folder, index + 1, own->width, own->height, why);
        if (next)
            paste_motion(own, sheet, index, field, next->seconds - field->seconds);
        free(field);
        field = next;
    }
    const bool good = field != NULL;
    free(field);
    return good;
}

static bool write_motion(book *own, image *sheet, failure *why) {
    static const uint8_t still[IMAGE_CHANNELS] = {STILL, STILL, 0, UINT8_MAX};
    for (int pixel = 0; pixel < sheet->width * sheet->height; pixel++)
        memcpy(image_pixel(sheet, pixel, 0), still, sizeof still);
    return pass_over_motion(own, NULL, why) && pass_over_motion(own, sheet, why) &&
           canvas_save(sheet, why, MOTION_PATH, own->folder) &&
           frame_remove_series(MOTION_FIELD_PATH, own->folder, why);
}

static bool write_notes(const book *own, failure *why) {
    json_t *notes =
        json_pack("{si si si si s[ii] s[ii] s[iiii] sf}", "version", NOTES_VERSION, "frames",
                  (int)own->frames, "columns", own->across, "rows", own->down, "tile",
                  own->tile_width, own->tile_height, "frame", own->width, own->height, "crop",
                  own->left, own->top, own->tile_width * own->factor,
                  own->tile_height * own->factor, "motion_range", own->motion_range);
    char *path = text_format(why, NOTES_PATH, own->folder);
    const bool good = path && (notes || FAIL(why, FAILURE_MEMORY, "out of memory for %s", path)) &&
                      json_write_file(path, notes, why);
    free(path);
    json_decref(notes);
    return good;
}

bool flipbook_write(const char *folder, unsigned frames, flipbook_options options, failure *why) {
    book own = {folder, frames, .across = (int)ceil(sqrt(frames))};
    if (own.across > IMAGE_MAX_SIDE)
        return FAIL(why, FAILURE_INPUT, "%u frames are too many for a flipbook", frames);
    own.down = options.crop ? ((int)frames + own.across - 1) / own.across : own.across;
    image sheet = {0};
    bool good = lay_out(&own, options.crop, why) &&
                canvas_create(&sheet, own.across * own.tile_width, own.down * own.tile_height, why);
    for (unsigned index = 0; good && index < frames; index++)
        good = paste_colours(&own, &sheet, index, why);
    good = good && canvas_save(&sheet, why, COLOUR_PATH, folder) &&
           (!options.motion || write_motion(&own, &sheet, why)) && write_notes(&own, why);
    free(sheet.pixels);
    return good;
}

bool flipbook_remove(const char *folder, failure *why) {
    return output_remove(why, COLOUR_PATH, folder) && output_remove(why, MOTION_PATH, folder) &&
           output_remove(why, NOTES_PATH, folder) &&
           frame_remove_series(MOTION_FIELD_PATH, folder, why);
}
