/* Takes the input as a file, and then as the NBT inside one, which gzip's checksum would hide. */
#include "formats/nbt.h"
#include "formats/schem.h"
#include "harness.h"
#include "worlds.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

/* What is written must be read again as the same blocks. */
static void write_again(const voxel_grid *grid, const grid_origin *origin, int version) {
    failure why;
    text file = {0};
    name_list warnings = {0};
    voxel_grid again;
    if (!schem_write(grid, (schem_options){origin, .version = version}, &file, &warnings, &why) ||
        !schem_parse(file.data, file.length, &again, &why))
        abort();
    expect_same_blocks(grid, &again);
    grid_release(&again);
    name_list_release(&warnings);
    free(file.data);
}

static void read_file(const void *bytes, size_t size) {
    failure why = {0};
    voxel_grid before, after = {0};
    if (settled(schem_parse(bytes, size, &before, &why), &why) && is_small(&before) &&
        schem_parse(bytes, size, &after, &why)) {
        const grid_origin origin = {bytes, size, &before};
        change_blocks(&after, size, true);
        write_again(&after, &origin, SCHEM_SAME_VERSION);
        write_again(&after, &origin, size % 2 ? SCHEM_2 : SCHEM_3);
    }
    grid_release(&before);
    grid_release(&after);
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
