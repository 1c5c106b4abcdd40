/* Takes the input as a file, and then as the NBT inside one, which gzip's checksum would hide. */
#include "formats/schem.h"
#include "harness.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

static void read_file(const void *bytes, size_t size) {
    failure why = {0};
    voxel_grid grid;
    settled(schem_parse(bytes, size, &grid, &why), &why);
    grid_release(&grid);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    read_file(bytes, size);
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    deflateInit2(&stream, Z_NO_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, 1, Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, size);
    uint8_t *packed = stream.next_out = malloc(stream.avail_out);
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END)
        abort();
    read_file(packed, stream.total_out);
    deflateEnd(&stream);
    free(packed);
    return 0;
}
