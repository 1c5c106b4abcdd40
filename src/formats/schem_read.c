#include "formats/schem_parts.h"

#include <stdlib.h>

enum { MOST_INDICES = 1 << 20 };

#define EXPECTED "expected a Sponge schematic of version 1 to 3"

static bool find_version(schematic *opened, failure *why) {
    opened->version = nbt_number(opened->top, "Version");
    if (!opened->version && !nbt_bytes(opened->top, "BlockData").overran)
        opened->version = SCHEM_1; /* some of its writers left the number out */
    if (opened->version)
        return (opened->version >= SCHEM_1 && opened->version <= SCHEM_3) ||
               FAIL(why, FAILURE_INPUT, "its version is %d; " EXPECTED, opened->version);
    if (!nbt_bytes(opened->top, "Blocks").overran)
        return FAIL(why, FAILURE_INPUT,
                    "it is an MCEdit schematic, with numbered blocks; " EXPECTED
                    ", which WorldEdit can save it as");
    return FAIL(why, FAILURE_INPUT, "it is NBT with no tag \"Version\"; " EXPECTED);
}

bool schem_open(cursor file, schematic *opened, failure *why) {
    *opened = (schematic){0};
    if (!nbt_is_packed(file))
        return FAIL(why, FAILURE_INPUT, "it is not a Sponge schematic, which is a gzip file");
    size_t size = 0;
    opened->unpacked = nbt_unpack(file, &size, why);
    if (!opened->unpacked)
        return false;
    if (!nbt_next_tag(&(cursor){opened->unpacked, .left = size}, &opened->root) ||
        opened->root.type != NBT_COMPOUND)
        return FAIL(why, FAILURE_INPUT, NBT_DAMAGED);
    const cursor nested = nbt_member(opened->root.value, "Schematic", NBT_COMPOUND);
    opened->is_nested = !nested.overran;
    opened->top = opened->is_nested ? nested : opened->root.value;
    if (!find_version(opened, why))
        return false;
    opened->holder =
        opened->version == SCHEM_3 ? nbt_member(opened->top, "Blocks", NBT_COMPOUND) : opened->top;
    const bool has_old_name = !nbt_member(opened->holder, "TileEntities", NBT_LIST).overran &&
                              nbt_member(opened->holder, "BlockEntities", NBT_LIST).overran;
    opened->block_entities_name = has_old_name ? "TileEntities" : "BlockEntities";
    return true;
}

/* `blocks` gets, for each of the file's indices, its block plus 1. */
static bool read_palette(cursor palette, voxel_grid *grid, uint32_t *blocks, failure *why) {
    for (nbt_tag entry; nbt_next_tag(&palette, &entry);) {
        char name[GRID_MAX_NAME + 1];
        const uint32_t index = cursor_big_endian(&entry.value, sizeof(int32_t));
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
            const uint32_t index = schem_next_varint(&data);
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

static bool read_grid(const schematic *source, voxel_grid *grid, failure *why) {
    const voxel size = {nbt_number(source->top, "Width"), nbt_number(source->top, "Height"),
                        nbt_number(source->top, "Length")};
    if (!grid_create(grid, size, why))
        return false;
    if (source->holder.overran)
        return true;
    uint32_t *blocks = allocate(MOST_INDICES, sizeof *blocks, why);
    const bool good =
        blocks &&
        read_palette(nbt_member(source->holder, "Palette", NBT_COMPOUND), grid, blocks, why) &&
        read_blocks(nbt_bytes(source->holder, schem_data_name(source->version)), blocks, grid, why);
    free(blocks);
    return good;
}

bool schem_parse(const void *bytes, size_t size, voxel_grid *grid, failure *why) {
    *grid = (voxel_grid){0};
    schematic source;
    const bool good =
        schem_open((cursor){bytes, .left = size}, &source, why) && read_grid(&source, grid, why);
    free(source.unpacked);
    return good;
}
