#include "formats/cursor.h"
#include "formats/schem.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { MOST_UNPACKED = 1 << 30, BEST_DEFLATE_RATIO = 1032, MOST_DEPTH = 64, GZIP_MAGIC = 0x1f8b };
enum { MOST_INDICES = 1 << 20, LONGEST_VARINT_BITS = 28 };

#define DAMAGED "it is cut short or damaged"

/* gzip ends with its unpacked size, so a file that is too large is refused before any work. */
static uint8_t *unpack(cursor file, size_t *size, failure *why) {
    cursor start = file, end = file;
    cursor_take(&end, file.left - sizeof(uint32_t));
    *size = cursor_little_endian(&end, sizeof(uint32_t));
    if (cursor_big_endian(&start, 2) != GZIP_MAGIC) {
        failure_set(why, FAILURE_INPUT, "it is not a Sponge schematic, which is a gzip file");
        return NULL;
    }
    if (*size > MOST_UNPACKED || *size / BEST_DEFLATE_RATIO > file.left) {
        failure_set(why, FAILURE_INPUT, "it is cut short, or unpacks to over %d MiB",
                    MOST_UNPACKED >> 20);
        return NULL;
    }
    uint8_t *bytes = allocate(*size, 1, why);
    if (!bytes)
        return NULL;
    z_stream stream = {.next_in = file.at,
                       .avail_in = (uInt)file.left,
                       .next_out = bytes,
                       .avail_out = (uInt)*size};
    int status = inflateInit2(&stream, GZIP_WINDOW);
    if (status == Z_OK)
        status = inflate(&stream, Z_FINISH);
    *size = stream.total_out;
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return bytes;
    free(bytes);
    if (status == Z_MEM_ERROR)
        failure_set(why, FAILURE_MEMORY, "out of memory for unpacking it");
    else
        failure_set(why, FAILURE_INPUT, DAMAGED);
    return NULL;
}

typedef struct {
    uint32_t type;
    cursor name, value;
} tag;

static bool next_tag(cursor *compound, int depth, tag *found);

static void skip_value(cursor *from, uint32_t type, int depth) {
    static const struct {
        uint8_t count_bytes, item_bytes;
    } plain[NBT_LONGS + 1] = {
        [NBT_BYTE] = {0, 1},  [NBT_SHORT] = {0, 2},  [NBT_INT] = {0, 4},   [NBT_LONG] = {0, 8},
        [NBT_FLOAT] = {0, 4}, [NBT_DOUBLE] = {0, 8}, [NBT_BYTES] = {4, 1}, [NBT_STRING] = {2, 1},
        [NBT_INTS] = {4, 4},  [NBT_LONGS] = {4, 8},
    };
    if (type == NBT_END || type > NBT_LONGS || depth > MOST_DEPTH) {
        cursor_take(from, UINT64_MAX);
    } else if (type == NBT_COMPOUND) {
        for (tag ignored; next_tag(from, depth + 1, &ignored);) {
        }
    } else if (type == NBT_LIST) {
        const uint32_t items = cursor_big_endian(from, 1);
        for (uint32_t left = cursor_big_endian(from, 4); left && !from->overran; left--)
            skip_value(from, items, depth + 1);
    } else {
        const uint64_t count =
            plain[type].count_bytes ? cursor_big_endian(from, plain[type].count_bytes) : 1;
        cursor_take(from, count * plain[type].item_bytes);
    }
}

static bool next_tag(cursor *compound, int depth, tag *found) {
    found->type = cursor_big_endian(compound, 1);
    if (found->type == NBT_END)
        return false;
    found->name = cursor_take(compound, cursor_big_endian(compound, 2));
    found->value = *compound;
    skip_value(compound, found->type, depth);
    return !compound->overran;
}

/* A member's value, which has `overran` set if there is none. */
static cursor member(cursor compound, const char *name, nbt_type type) {
    for (tag found; next_tag(&compound, 0, &found);)
        if (found.type == type && cursor_is(found.name, name))
            return found.value;
    return (cursor){compound.at, .overran = true};
}

static int number(cursor compound, const char *name, nbt_type type) {
    cursor value = member(compound, name, type);
    return (int)cursor_big_endian(&value, type == NBT_SHORT ? 2 : 4);
}

/* `blocks` gets, for each of the file's indices, its block plus 1. */
static bool read_palette(cursor palette, voxel_grid *grid, uint32_t *blocks, failure *why) {
    for (tag entry; next_tag(&palette, 0, &entry);) {
        char name[GRID_MAX_NAME + 1];
        const uint32_t index = cursor_big_endian(&entry.value, 4);
        if (entry.type != NBT_INT || index >= MOST_INDICES || blocks[index] ||
            !cursor_to_string(entry.name, name, sizeof name))
            return FAIL(why, FAILURE_INPUT, "its palette is damaged");
        block_id block = GRID_AIR;
        if (!grid_block(grid, name, &block, why))
            return false;
        blocks[index] = block + 1u;
    }
    return true;
}

static uint32_t next_varint(cursor *data) {
    uint32_t value = 0;
    for (int shift = 0; shift < LONGEST_VARINT_BITS && data->left; shift += VARINT_BITS) {
        const uint32_t byte = *data->at++;
        data->left--;
        value |= byte % VARINT_MORE << shift;
        if (byte < VARINT_MORE)
            return value;
    }
    return UINT32_MAX;
}

/* A brick's height at a time, so that a brick of one block is never stored as 512. */
static bool read_blocks(cursor data, const uint32_t *blocks, voxel_grid *grid, failure *why) {
    const size_t layer = (size_t)grid->size.x * (size_t)grid->size.z;
    block_id *slab = allocate(layer * GRID_BRICK_SIDE, sizeof *slab, why);
    bool good = slab != NULL;
    for (int y = 0; good && y < grid->size.y; y += GRID_BRICK_SIDE) {
        const voxel_box box =
            box_overlap(grid_box(grid),
                        (voxel_box){{0, y, 0}, {grid->size.x, y + GRID_BRICK_SIDE, grid->size.z}});
        for (size_t i = 0; good && i < layer * (size_t)(box.max.y - y); i++) {
            const uint32_t index = next_varint(&data);
            if (index < MOST_INDICES && blocks[index])
                slab[i] = (block_id)(blocks[index] - 1);
            else
                good =
                    FAIL(why, FAILURE_INPUT, "its blocks end early, or one is not in its palette");
        }
        good = good && grid_copy_in(grid, box, slab, why);
    }
    free(slab);
    return good && (!data.left || FAIL(why, FAILURE_INPUT, "it has more blocks than its size"));
}

static bool read_schematic(cursor file, voxel_grid *grid, failure *why) {
    tag root;
    if (!next_tag(&file, 0, &root) || root.type != NBT_COMPOUND)
        return FAIL(why, FAILURE_INPUT, DAMAGED);
    const cursor nested = member(root.value, "Schematic", NBT_COMPOUND);
    const cursor top = nested.overran ? root.value : nested;
    const int version = number(top, "Version", NBT_INT);
    if (version < SCHEM_OLDEST || version > SCHEM_NEWEST)
        return FAIL(why, FAILURE_INPUT,
                    "its version is %d; expected a Sponge schematic of %d or %d", version,
                    SCHEM_OLDEST, SCHEM_NEWEST);
    const voxel size = {number(top, "Width", NBT_SHORT), number(top, "Height", NBT_SHORT),
                        number(top, "Length", NBT_SHORT)};
    if (!grid_create(grid, size, why))
        return false;
    grid->data_version = number(top, "DataVersion", NBT_INT);

    const cursor holder = version == SCHEM_OLDEST ? top : member(top, "Blocks", NBT_COMPOUND);
    if (holder.overran) /* version 3 may hold only entities or biomes */
        return true;
    cursor data = member(holder, version == SCHEM_OLDEST ? "BlockData" : "Data", NBT_BYTES);
    uint32_t *blocks = allocate(MOST_INDICES, sizeof *blocks, why);
    const bool good =
        blocks && read_palette(member(holder, "Palette", NBT_COMPOUND), grid, blocks, why) &&
        read_blocks(cursor_take(&data, cursor_big_endian(&data, 4)), blocks, grid, why);
    free(blocks);
    return good;
}

bool schem_parse(const void *bytes, size_t size, voxel_grid *grid, failure *why) {
    *grid = (voxel_grid){0};
    size_t unpacked_size = 0;
    uint8_t *unpacked = unpack((cursor){bytes, .left = size}, &unpacked_size, why);
    const bool good =
        unpacked && read_schematic((cursor){unpacked, .left = unpacked_size}, grid, why);
    free(unpacked);
    return good;
}
