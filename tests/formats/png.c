#include "tests/support/support.h"

#include "formats/png.h"

#include <png.h>
#include <stdlib.h>

static image read_back(const char *path) {
    failure why;
    image picture;
    cr_assert(image_read_png(path, &picture, &why), "%s", why.message);
    kept(picture.pixels, free);
    return picture;
}

static void expect_refused(const char *name, failure_code code, const char *cause) {
    failure why;
    image picture;
    cr_assert_not(image_read_png(scratch(name), &picture, &why), "%s was read", name);
    cr_expect_eq(why.code, code);
    expect_text(why.message, name);
    expect_text(why.message, cause);
    cr_expect_null(picture.pixels);
}

/* A picture whose bytes count up, saved under `name`. */
static image saved(const char *name, int width, int height) {
    const size_t bytes = (size_t)(width * height) * 4;
    const image picture = {width, height, kept(malloc(bytes), free)};
    for (size_t i = 0; i < bytes; i++)
        picture.pixels[i] = (uint8_t)(i * 7);
    failure why;
    cr_assert(image_write_png(scratch(name), &picture, &why), "%s", why.message);
    return picture;
}

Test(png, what_is_written_is_read_back) {
    const image written = saved("a.png", 13, 5), read = read_back(scratch("a.png"));
    cr_assert(read.width == 13 && read.height == 5);
    cr_expect_arr_eq(read.pixels, written.pixels, (size_t)13 * 5 * 4);
}

/* libpng marks a 16-bit file as linear, so a reader that applied gamma would give 188 for 128. */
Test(png, grey_palette_and_deep_files_give_their_stored_values) {
    const uint8_t grey[] = {128}, index[] = {0}, palette[] = {128, 128, 128};
    const uint16_t deep[] = {128 * 257};
    const struct {
        png_uint_32 format;
        const void *pixel;
    } kinds[] = {
        {PNG_FORMAT_GRAY, grey}, {PNG_FORMAT_RGB_COLORMAP, index}, {PNG_FORMAT_LINEAR_Y, deep}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        png_image header = {.version = PNG_IMAGE_VERSION,
                            .width = 1,
                            .height = 1,
                            .format = kinds[i].format,
                            .colormap_entries = 1};
        cr_assert(
            png_image_write_to_file(&header, scratch("a.png"), 0, kinds[i].pixel, 0, palette));
        const uint8_t expected[] = {128, 128, 128, 255};
        cr_expect_arr_eq(read_back(scratch("a.png")).pixels, expected, sizeof expected, "%zu", i);
    }
}

Test(png, a_missing_foreign_damaged_or_oversized_file_is_refused) {
    expect_refused("absent.png", FAILURE_FILE, "cannot read");
    write_scratch("text.png", "This is not a picture.");
    expect_refused("text.png", FAILURE_INPUT, "Not a PNG");
    saved("wide.png", IMAGE_MAX_SIDE + 1, 1);
    expect_refused("wide.png", FAILURE_INPUT, "at most 4096 x 4096");
    saved("whole.png", 64, 64);
    shell("head -c -40 whole.png >cut.png; { cat cut.png; printf 1234; tail -c 36 whole.png; } "
          ">spoilt.png");
    expect_refused("cut.png", FAILURE_INPUT, "the file ends early");
    expect_refused("spoilt.png", FAILURE_INPUT, "expected a whole PNG");
}

Test(png, a_failed_write_leaves_nothing_behind) {
    const image picture = saved("a.png", 2, 2);
    shell("mkdir -p out/taken.png");
    failure why;
    cr_expect_not(image_write_png(scratch("out/taken.png"), &picture, &why));
    expect_text(why.message, "taken.png: cannot write");
    cr_expect_str_eq(shell("ls -A out").out, "taken.png\n");
}
