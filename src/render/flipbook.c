#include "render/flipbook.h"

#include "render/frame.h"

#include <math.h>
#include <stdlib.h>

enum { ALPHA = 3, CHANNELS = 4 };

/* The mean of a square of pixels, weighted by their alpha so that clear ones leave no fringe. */
static void shrink(const image *frame, int left, int top, int factor, uint8_t *pixel) {
    uint64_t sums[CHANNELS] = {0}, count = 0;
    for (int y = top; y < top + factor && y < frame->height; y++)
        for (int x = left; x < left + factor && x < frame->width; x++, count++) {
            const uint8_t *from = frame->pixels + (size_t)CHANNELS * (size_t)(y * frame->width + x);
            for (int i = 0; i < CHANNELS; i++)
                sums[i] += (uint64_t)from[ALPHA] * (i == ALPHA ? 1 : from[i]);
        }
    for (int i = 0; i < CHANNELS && count && sums[ALPHA]; i++)
        pixel[i] = (uint8_t)(sums[i] / (i == ALPHA ? count : sums[ALPHA]));
}

static bool paste(image *sheet, const image *frame, int index, int across, failure *why) {
    const int longest = frame->width > frame->height ? frame->width : frame->height;
    const int most = IMAGE_MAX_SIDE / across, factor = (longest + most - 1) / most;
    if (!sheet->pixels) {
        sheet->width = across * ((frame->width + factor - 1) / factor);
        sheet->height = across * ((frame->height + factor - 1) / factor);
        sheet->pixels = allocate((size_t)sheet->width * (size_t)sheet->height, CHANNELS, why);
    }
    const int width = sheet->width / across, height = sheet->height / across;
    for (int y = 0; sheet->pixels && y < height; y++)
        for (int x = 0; x < width; x++) {
            const int pixel =
                (index / across * height + y) * sheet->width + index % across * width + x;
            shrink(frame, x * factor, y * factor, factor,
                   sheet->pixels + (size_t)CHANNELS * (size_t)pixel);
        }
    return sheet->pixels != NULL;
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
