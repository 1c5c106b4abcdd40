#include "formats/png.h"

#include "core/os.h"
#include "formats/output.h"

#include <limits.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct {
    const char *path, *bytes;
    size_t size, offset;
    bool out_of_memory;
    failure *why;
} png_source;

static void on_error(png_structp png, png_const_charp cause) {
    const png_source *source = png_get_error_ptr(png);
    failure_set(source->why, FAILURE_INPUT, "%s: %s; expected a whole PNG of at most %d x %d",
                source->path, cause, IMAGE_MAX_SIDE, IMAGE_MAX_SIDE);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp cause) {
    (void)png;
    (void)cause;
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    void *memory = malloc(size);
    ((png_source *)png_get_mem_ptr(png))->out_of_memory |= !memory;
    return memory;
}

static void on_read(png_structp png, png_bytep target, size_t size) {
    png_source *source = png_get_io_ptr(png);
    if (size > source->size - source->offset)
        png_error(png, "the file ends early");
    memcpy(target, source->bytes + source->offset, size);
    source->offset += size;
}

static bool decode(png_structp png, png_infop info, image *result, failure *why) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_user_limits(png, IMAGE_MAX_SIDE, IMAGE_MAX_SIDE);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    result->width = (int)png_get_image_width(png, info);
    result->height = (int)png_get_image_height(png, info);
    const size_t row_bytes = (size_t)result->width * IMAGE_CHANNELS;
    result->pixels = allocate((size_t)result->height, row_bytes, why);
    for (int row = 0; result->pixels && row < passes * result->height; row++)
        png_read_row(png, image_pixel(result, 0, row % result->height), NULL);
    return result->pixels != NULL;
}

bool image_parse_png(const void *bytes, size_t size, const char *path, image *result,
                     failure *why) {
    *result = (image){0};
    png_source source = {path, bytes, size, .why = why};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &source, on_error, on_warning,
                                               &source, on_allocate, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, on_read);
    const bool good = info && decode(png, info, result, why);
    png_destroy_read_struct(&png, &info, NULL);
    if (!good && source.out_of_memory)
        failure_set(why, FAILURE_MEMORY, "out of memory while reading %s", path);
    if (!good) {
        free(result->pixels);
        *result = (image){0};
    }
    return good;
}

bool image_read_png(const char *path, image *result, failure *why) {
    *result = (image){0};
    size_t size = 0;
    char *bytes = os_read_file(path, IMAGE_MAX_FILE_BYTES, &size, why);
    const bool good = bytes && image_parse_png(bytes, size, path, result, why);
    free(bytes);
    return good;
}

static void on_write_error(png_structp png, png_const_charp cause) {
    (void)cause;
    png_longjmp(png, 1);
}

static void on_write(png_structp png, png_bytep bytes, size_t size) {
    text_add_bytes(png_get_io_ptr(png), bytes, size);
}

static void on_flush(png_structp png) {
    (void)png;
}

/* A run writes many frames, so speed counts for more than the last bytes. Trying every filter and
 * searching for matches would take most of a frame's time. */
static bool encode(png_structp png, png_infop info, const image *source) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, (png_uint_32)source->width, (png_uint_32)source->height, CHAR_BIT,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    for (int row = 0; row < source->height; row++)
        png_write_row(png, image_pixel(source, 0, row));
    png_write_end(png, NULL);
    return true;
}

bool image_write_png(const char *path, const image *source, failure *why) {
    text bytes = {0};
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_write_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &bytes, on_write, on_flush);
    const bool good = info && encode(png, info, source);
    png_destroy_write_struct(&png, &info);
    if (good)
        return output_save(path, &bytes, why);
    free(bytes.data);
    return FAIL(why, FAILURE_MEMORY, "%s: out of memory for encoding", path);
}
