#include "formats/png.h"

#include "core/os.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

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

bool image_write_png(const char *path, const image *source, failure *why) {
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)source->width,
                        .height = (png_uint_32)source->height,
                        .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    void *bytes = allocate(size, 1, why);
    const bool good =
        bytes &&
        (png_image_write_to_memory(&header, bytes, &size, 0, source->pixels, 0, NULL) ||
         FAIL(why, FAILURE_MEMORY, "%s: out of memory for encoding: %s", path, header.message)) &&
        os_write_file(path, bytes, size, why);
    free(bytes);
    return good;
}
