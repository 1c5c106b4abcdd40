#include "render/flipbook.h"

#include "render/canvas.h"
#include "render/frame.h"

#include <math.h>
#include <stdlib.h>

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

static bool paste(image *sheet, const image *frame, int index, int across, failure *why) {
    const int longest = frame->width > frame->height ? frame->width : frame->height;
    const int most = IMAGE_MAX_SIDE / across, factor = (longest + most - 1) / most;
    if (!sheet->pixels && !canvas_create(sheet, across * ((frame->width + factor - 1) / factor),
                                         across * ((frame->height + factor - 1) / factor), why))
        return false;
    const int width = sheet->width / across, height = sheet->height / across;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            shrink(frame, x * factor, y * factor, factor,
                   image_pixel(sheet, index % across * width + x, index / across * height + y));
    return true;
}

bool flipbook_write(const char *path, const char *folder, unsigned frames, failure *why) {
    const int across = (int)ceil(sqrt(frames));
    if (across > IMAGE_MAX_SIDE)
        return FAIL(why, FAILURE_INPUT, "%u frames are too many for a flipbook", frames);
    image sheet = {0};
    bool good = true;
    for (unsigned index = 0; good && index < frames; index++) {
        image frame = {0};
        char *source = text_format(why, FRAME_PATH, folder, index);
        good = source && image_read_png(source, &frame, why) &&
               paste(&sheet, &frame, (int)index, across, why);
        free(frame.pixels);
        free(source);
    }
    good = good && image_write_png(path, &sheet, why);
    free(sheet.pixels);
    return good;
}
