/* PNG files, to and from 8-bit RGBA. */
#ifndef FORMATS_PNG_H
#define FORMATS_PNG_H

#include "core/failure.h"

#include <stdint.h>

enum { IMAGE_MAX_SIDE = 4096, IMAGE_MAX_FILE_BYTES = 128 << 20 };
enum { IMAGE_CHANNELS = 4, IMAGE_ALPHA = 3 };

typedef struct {
    int width, height;
    uint8_t *pixels; /* rows from the top; the holder frees it */
} image;

static inline uint8_t *image_pixel(const image *source, int x, int row) {
    return source->pixels + IMAGE_CHANNELS * ((ptrdiff_t)row * source->width + x);
}

/* Reads the stored values as they are: they are data, so no gamma is applied. `path` names the
 * bytes in messages. */
bool image_parse_png(const void *bytes, size_t size, const char *path, image *result, failure *why);
bool image_read_png(const char *path, image *result, failure *why);
bool image_write_png(const char *path, const image *source, failure *why);

#endif
