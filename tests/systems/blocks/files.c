/* Maps that are read, and pictures that are written. */
#include "tests/systems/blocks/support.h"

#include "formats/png.h"

Test(blocks_files, a_bad_scene_is_refused_with_line_column_and_cause) {
    const char *const cases[][2] = {
        {"  map: |\n    ..w\n    .w\n", ":5:7: the map is ragged: row 1 has 2 cells; expected 3"},
        {"  map: |\n      ..w\n      ....\n", ":5:10: the map is ragged"},
        {"  map: |\n    ..w\n    ...\n    .x.\n",
         ":6:6: \"x\", in cell [1, 2], is not in the legend; expected one of \".Hw\""},
        {"  map: |\n    .\xc3\xa9\n", ":4:6: the byte 0xc3"},
        {"  map: \"..\\n.?\"\n", ":3:8: \"?\", in cell [1, 1]"},
        {"  size: [3, 2]\n  blasts: [{cell: [1, 2]}]", ":4:19: the blast at [1, 2] is off the map"},
        {"  size: [3, 2]\n  blasts: [{cell: [-1, 0]}]", "expected a column from 0 to 2"},
        {"  size: [3, 2]\n  blasts: [{cell: [1, 1], rays: 100}]",
         ":4:33: rays is 100; expected a multiple of 8"},
        {"  size: [3, 2]\n  blasts: [{cell: [1, 1], range: 700}]", "the range is 17500 cells"},
        {"  size: [3, 2]\n  blasts: [{cell: [1, 1], pattern: []}]", "the pattern has 0 rays"},
        {"  size: [3, 2]\n  blasts: [{cell: [1, 1], pattern: [{direction: [0, 0]}]}]", "no length"},
        {"  size: [3, 2]\n  blasts: [{cell: [1, 1], model: lattice, pattern: []}]",
         "is for the rays model"},
        {"  size: [3, 2]\n  blasts: [{cell: [1, 1], energy: 3e9}, {cell: [0, 0], energy: 2e9}]",
         "an energy of 5000000000"},
        {"  size: [3, 2]\n  map: w", "exactly one of the keys map, image and size"},
        {"  image: nowhere.png", ":3:10: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(scene_refusal(formatted("blocks:\n" SOFT_AND_HARD "%s", cases[i][0])),
                    cases[i][1]);
    expect_text(scene_refusal("blocks: {size: [1, 1], legend: {ww: {}}}"),
                "one visible ASCII character");
}

Test(blocks_files, a_picture_is_a_map_by_the_legends_colours) {
    uint8_t pixels[] = {9, 9, 9, 0, 200, 0, 0, 255, 255, 255, 255, 255, 0, 0, 200, 255};
    failure why;
    cr_assert(image_write_png(scratch("map.png"), &(image){2, 2, pixels}, &why));
    const char *start = "blocks:\n  image: map.png\n  legend:\n    .: {colour: [255, 255, 255]}\n"
                        "    r: {hardness: 1, health: 5, colour: [200, 0, 0]}\n    b: {hardness: "
                        "1, health: 7, colour: ";
    expect_text(scene_refusal(formatted("%s[0, 0, 201]}", start)),
                ":2:10: map.png: pixel [1, 1] is [0, 0, 200]");
    expect_text(scene_refusal(formatted("%s[200, 0, 0]}", start)),
                "\"b\" and \"r\" have one colour");
    write_scratch("good.yaml", formatted("%s[0, 0, 200]}", start));
    const command_result result = shell("brisance run good.yaml --save kept.brs >/dev/null && rm "
                                        "map.png && brisance run --resume kept.brs --json");
    expect_status(result, 0);
    const json_t *summary =
        json_object_get(json_object_get(parsed(result.out), "summary"), "blocks");
    cr_expect(json_equal(json_object_get(summary, "health"), parsed("[[0, 5], [0, 7]]")));
}

/* Which of red, green and blue is brightest where a ray crosses the middle of a cell's column. */
static int hue_in_column(const image *picture, int cells, int column, int row, int rows) {
    const int scale = picture->width / cells;
    cr_assert_eq(picture->height, rows * scale);
    const uint8_t *pixel =
        picture->pixels +
        4 * (size_t)((row * scale + scale / 2) * picture->width + column * scale + scale / 2);
    return pixel[0] > pixel[1] && pixel[0] > pixel[2] ? 'r'
           : pixel[1] > pixel[2]                      ? 'g'
           : pixel[2] > 40                            ? 'b'
                                                      : '-';
}

Test(blocks_files, misses_are_green_hits_red_and_reflections_blue) {
    write_scratch("rays.yaml", "blocks:\n" SOFT_AND_HARD "  map: \".......\\n......H\\n.......\"\n"
                               "  blasts: [{cell: [3, 0], pattern: [{direction: [-1, 0]}]}, {cell: "
                               "[3, 1], pattern: [{direction: [1, 0]}]}]");
    const command_result result = shell("brisance run rays.yaml --out out");
    expect_status(result, 0);
    image picture;
    failure why;
    cr_assert(image_read_png(scratch("out/rays.png"), &picture, &why), "%s", why.message);
    kept(picture.pixels, free);
    cr_expect_eq(hue_in_column(&picture, 7, 1, 0, 3), 'g');
    cr_expect_eq(hue_in_column(&picture, 7, 4, 1, 3), 'r');
    cr_expect_eq(hue_in_column(&picture, 7, 1, 1, 3), 'b');
    cr_expect_eq(hue_in_column(&picture, 7, 1, 2, 3), '-');
}
