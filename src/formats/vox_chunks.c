#include "formats/vox_chunks.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { OPAQUE = 255 };

void vox_patch_word(text *out, size_t spot, size_t value) {
    for (size_t i = 0; !out->out_of_memory && i < VOX_WORD; i++)
        out->data[spot + i] = (char)(value >> 8 * i);
}

size_t vox_open_chunk(text *out, const char *kind) {
    text_add_bytes(out, kind, VOX_WORD);
    VOX_PUT(out, 0, 0);
    return out->length;
}

void vox_close_chunk(text *out, size_t start) {
    vox_patch_word(out, start - 2 * (size_t)VOX_WORD, out->length - start);
}

void vox_close_voxels(text *out, size_t start) {
    vox_patch_word(out, start, (out->length - start) / VOX_WORD - 1);
    vox_close_chunk(out, start);
}

voxel_box vox_tiles(const voxel_grid *grid) {
    const int side = VOX_MODEL_SIDE;
    return (voxel_box){.max = {(grid->size.x + side - 1) / side, (grid->size.y + side - 1) / side,
                               (grid->size.z + side - 1) / side}};
}

int vox_colour_gap(uint32_t a, uint32_t b) {
    int gap = 0;
    for (; a || b; a >>= 8, b >>= 8)
        gap += abs((int)(a & UINT8_MAX) - (int)(b & UINT8_MAX));
    return gap;
}

static uint8_t index_for(vox_painter *painter, uint32_t colour) {
    int nearest = 1, least_gap = INT_MAX, first_free = 0;
    for (int i = VOX_COLOURS - 1; i > 0; i--) {
        const int gap = vox_colour_gap(painter->colours[i], colour);
        if (painter->uses[i] == VOX_FREE) {
            first_free = i;
        } else if (painter->uses[i] == VOX_TAKEN && gap <= least_gap) {
            nearest = i;
            least_gap = gap;
        }
    }
    if (least_gap == 0 || !first_free) {
        painter->approximated += least_gap > 0;
        return (uint8_t)nearest;
    }
    painter->colours[first_free] = colour;
    painter->uses[first_free] = VOX_TAKEN;
    painter->has_new_colours = true;
    return (uint8_t)first_free;
}

static block_id new_block_at(const vox_painter *painter, voxel at) {
    const block_id block = grid_at(painter->grid, at);
    return block && painter->before && block == grid_at(painter->before, at) ? GRID_AIR : block;
}

/* Brick by brick, as a scene of small models far apart is nearly all air. */
bool vox_has_new_blocks(const vox_painter *painter, voxel_box tile) {
    const voxel_grid *grid = painter->grid;
    const voxel_box bricks = grid_bricks_of(grid, tile);
    FOR_EACH_VOXEL (index, bricks) {
        if (grid->entries[box_index((voxel_box){.max = grid->bricks}, index)] == GRID_AIR)
            continue;
        const voxel_box part = box_overlap(box_of_cube(index, GRID_BRICK_SIDE), tile);
        FOR_EACH_VOXEL (at, part)
            if (new_block_at(painter, at))
                return true;
    }
    return false;
}

void vox_put_new_blocks(text *out, vox_painter *painter, voxel_box tile) {
    FOR_EACH_VOXEL (at, tile) {
        const block_id block = new_block_at(painter, at);
        if (block == GRID_AIR)
            continue;
        if (!painter->index_of[block])
            painter->index_of[block] = index_for(painter, painter->block_colours[block]);
        OUTPUT_PUT(out, uint8_t, (uint8_t)(at.x - tile.min.x), (uint8_t)(tile.max.z - 1 - at.z),
                   (uint8_t)(at.y - tile.min.y), painter->index_of[block]);
    }
}

void vox_put_tile_model(text *out, vox_painter *painter, voxel_box tile) {
    size_t start = vox_open_chunk(out, "SIZE");
    OUTPUT_PUT(out, int32_t, tile.max.x - tile.min.x, tile.max.z - tile.min.z,
               tile.max.y - tile.min.y);
    vox_close_chunk(out, start);
    start = vox_open_chunk(out, "XYZI");
    VOX_PUT(out, 0);
    vox_put_new_blocks(out, painter, tile);
    vox_close_voxels(out, start);
}

static void put_transform(text *out, uint32_t id, uint32_t child, uint32_t layer,
                          const char *shift) {
    const size_t start = vox_open_chunk(out, "nTRN");
    VOX_PUT(out, id, 0, child, VOX_NONE, layer, 1, 1); /* no attributes; one frame, with one key */
    output_put_string(out, "_t");
    output_put_string(out, shift);
    vox_close_chunk(out, start);
}

void vox_put_tile_instance(text *out, voxel_box tile, voxel first, uint32_t id, uint32_t model) {
    char shift[64];
    snprintf(shift, sizeof shift, "%d %d %d", first.x + (tile.min.x + tile.max.x) / 2,
             1 - first.z - tile.max.z + (tile.max.z - tile.min.z) / 2,
             first.y + (tile.min.y + tile.max.y) / 2);
    put_transform(out, id, id + 1, 0, shift);
    const size_t start = vox_open_chunk(out, "nSHP");
    VOX_PUT(out, id + 1, 0, 1, model, 0);
    vox_close_chunk(out, start);
}

void vox_put_root(text *out, uint32_t group, const text *children) {
    put_transform(out, 0, group, VOX_NONE, "0 0 0");
    const size_t start = vox_open_chunk(out, "nGRP");
    VOX_PUT(out, group, 0, (uint32_t)(children->length / VOX_WORD));
    output_put_text(out, children);
    vox_close_chunk(out, start);
}

void vox_put_palette(text *out, const vox_painter *painter) {
    const size_t start = vox_open_chunk(out, "RGBA");
    for (int i = 1; i <= VOX_COLOURS; i++) {
        const uint32_t colour = painter->colours[i % VOX_COLOURS];
        OUTPUT_PUT(out, uint8_t, (uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour,
                   OPAQUE);
    }
    vox_close_chunk(out, start);
}

bool vox_warn_of_colours(const vox_painter *painter, name_list *warnings, failure *why) {
    return !painter->approximated ||
           name_list_format(warnings, why,
                            "the palette of %d colours is full, so the nearest in it stands for %d "
                            "more",
                            VOX_COLOURS - 1, painter->approximated);
}
