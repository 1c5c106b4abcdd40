#include "formats/npy.h"

#include "formats/output.h"

/* The header has room for any shape, and leaves the values aligned as NumPy likes them. */
enum { HEADER_BYTES = 128, PREAMBLE_BYTES = 10 };

bool npy_write_lane(const char *path, const lane *source, failure *why) {
    static const char preamble[PREAMBLE_BYTES] = {
        '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_BYTES - PREAMBLE_BYTES, 0};
    static const char types[] = {
        [LANE_FLOAT] = 'f', [LANE_INT] = 'i', [LANE_UINT] = 'u', [LANE_STRUCT] = 'u'};
    text file = {0};
    text_add_bytes(&file, preamble, sizeof preamble);
    text_add(&file, "{'descr': '<%c4', 'fortran_order': False, 'shape': (%u, %u), }",
             types[source->type], source->planes, source->count);
    text_add(&file, "%*s", HEADER_BYTES - (int)file.length, "\n");
    for (uint32_t plane = 0; plane < source->planes; plane++)
        text_add_bytes(&file, lane_plane(source, plane), source->count * sizeof(uint32_t));
    return output_save(path, &file, why);
}
