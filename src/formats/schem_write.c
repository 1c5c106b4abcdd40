#include "formats/output.h"
#include "formats/schem.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { USUAL_DATA_VERSION = 3465 /* Minecraft 1.20.1 */, BUFFER_SIZE = 1 << 14, ZLIB_MEMORY = 8 };

/* Packs as it goes: a large world's blocks are hundreds of megabytes, and its file a few. */
typedef struct {
    z_stream stream;
    uint8_t waiting[BUFFER_SIZE];
    size_t waiting_size;
    text packed;
} packer;

static void pack_waiting(packer *out, int flush) {
    uint8_t buffer[BUFFER_SIZE];
    out->stream.next_in = out->waiting;
    out->stream.avail_in = (uInt)out->waiting_size;
    do {
        out->stream.next_out = buffer;
        out->stream.avail_out = sizeof buffer;
        deflate(&out->stream, flush);
        text_add_bytes(&out->packed, buffer, sizeof buffer - out->stream.avail_out);
    } while (!out->stream.avail_out);
    out->waiting_size = 0;
}

static inline void put_byte(packer *out, uint32_t byte) {
    out->waiting[out->waiting_size++] = (uint8_t)byte;
    if (out->waiting_size == BUFFER_SIZE)
        pack_waiting(out, Z_NO_FLUSH);
}

static void put_number(packer *out, size_t value, int bytes) {
    while (bytes--)
        put_byte(out, (uint32_t)(value >> 8 * bytes));
}

static void put_tag(packer *out, nbt_type type, const char *name) {
    put_byte(out, type);
    put_number(out, strlen(name), 2);
    for (; *name; name++)
        put_byte(out, (uint8_t)*name);
}

static void put_member(packer *out, nbt_type type, const char *name, size_t value) {
    put_tag(out, type, name);
    put_number(out, value, type == NBT_SHORT ? 2 : 4);
}

static size_t data_size(const voxel_grid *grid, const uint64_t *counts) {
    size_t size = (size_t)grid->size.x * (size_t)grid->size.y * (size_t)grid->size.z;
    for (size_t block = 0; block < grid->names.count; block++)
        for (size_t rest = block; rest >= VARINT_MORE; rest >>= VARINT_BITS)
            size += counts[block];
    return size;
}

static void put_blocks(packer *out, const voxel_grid *grid, const char *name, size_t size) {
    put_tag(out, NBT_COMPOUND, "Palette");
    for (size_t block = 0; block < grid->names.count; block++)
        put_member(out, NBT_INT, grid->names.names[block], block);
    put_byte(out, NBT_END);
    put_member(out, NBT_BYTES, name, size);
    const voxel_box whole = grid_box(grid);
    FOR_EACH_VOXEL (at, whole) {
        uint32_t rest = grid_at(grid, at);
        for (; rest >= VARINT_MORE; rest >>= VARINT_BITS)
            put_byte(out, rest | VARINT_MORE);
        put_byte(out, rest);
    }
}

static void put_schematic(packer *out, const voxel_grid *grid, int version, size_t size) {
    if (version == SCHEM_NEWEST)
        put_tag(out, NBT_COMPOUND, "");
    put_tag(out, NBT_COMPOUND, "Schematic");
    put_member(out, NBT_INT, "Version", (size_t)version);
    put_member(out, NBT_INT, "DataVersion",
               (size_t)(grid->data_version ? grid->data_version : USUAL_DATA_VERSION));
    put_member(out, NBT_SHORT, "Width", (size_t)grid->size.x);
    put_member(out, NBT_SHORT, "Height", (size_t)grid->size.y);
    put_member(out, NBT_SHORT, "Length", (size_t)grid->size.z);
    if (version == SCHEM_NEWEST) {
        put_tag(out, NBT_COMPOUND, "Blocks");
        put_blocks(out, grid, "Data", size);
        put_byte(out, NBT_END);
        put_byte(out, NBT_END);
    } else {
        put_member(out, NBT_INT, "PaletteMax", grid->names.count);
        put_blocks(out, grid, "BlockData", size);
    }
    put_byte(out, NBT_END);
}

bool schem_write(const char *path, const voxel_grid *grid, int version, failure *why) {
    uint64_t *counts = allocate(grid->names.count, sizeof *counts, why);
    if (!counts)
        return false;
    grid_count(grid, counts);
    const size_t unpacked = data_size(grid, counts);
    free(counts);

    packer out = {0};
    if (deflateInit2(&out.stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, ZLIB_MEMORY,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return FAIL(why, FAILURE_MEMORY, "out of memory for packing %s", path);
    put_schematic(&out, grid, version, unpacked);
    pack_waiting(&out, Z_FINISH);
    deflateEnd(&out.stream);
    return output_save(path, &out.packed, why);
}
