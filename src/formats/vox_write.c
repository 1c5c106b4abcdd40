/* A world larger than a model is cut into tiles, which the scene graph puts back together. */
#include "formats/output.h"
#include "formats/vox.h"

#include <stdio.h>
#include <stdlib.h>

enum { WORD = 4, VERSION = 150, NONE = -1, GROUP_NODE = 1, FIRST_TILE_NODE = 2, OPAQUE = 255 };

typedef struct {
    uint32_t colours[VOX_COLOURS];
    int count;
    uint8_t index_of[GRID_MAX_BLOCKS];
} palette;

#define PUT(out, ...) OUTPUT_PUT(out, int32_t, __VA_ARGS__)

static void patch_word(text *out, size_t spot, size_t value) {
    for (size_t i = 0; !out->out_of_memory && i < WORD; i++)
        out->data[spot + i] = (char)(value >> 8 * i);
}

/* Returns where the content starts. */
static size_t open_chunk(text *out, const char *kind) {
    text_add(out, "%s", kind);
    PUT(out, 0, 0);
    return out->length;
}

static void close_chunk(text *out, size_t start) {
    patch_word(out, start - 2 * (size_t)WORD, out->length - start);
}

static int colour_gap(uint32_t a, uint32_t b) {
    int gap = 0;
    for (; a || b; a >>= 8, b >>= 8)
        gap += abs((int)(a & UINT8_MAX) - (int)(b & UINT8_MAX));
    return gap;
}

static uint8_t index_for(palette *used, uint32_t colour) {
    int best = 1;
    for (int i = 1; i <= used->count; i++)
        if (colour_gap(used->colours[i], colour) < colour_gap(used->colours[best], colour))
            best = i;
    if ((!used->count || used->colours[best] != colour) && used->count < VOX_COLOURS - 1) {
        best = ++used->count;
        used->colours[best] = colour;
    }
    return (uint8_t)best;
}

static void put_model(text *out, const voxel_grid *grid, voxel_box tile, const palette *used) {
    size_t start = open_chunk(out, "SIZE");
    PUT(out, tile.max.x - tile.min.x, tile.max.z - tile.min.z, tile.max.y - tile.min.y);
    close_chunk(out, start);
    start = open_chunk(out, "XYZI");
    PUT(out, 0);
    FOR_EACH_VOXEL (at, tile) {
        const block_id block = grid_at(grid, at);
        const uint8_t bytes[] = {(uint8_t)(at.x - tile.min.x), (uint8_t)(tile.max.z - 1 - at.z),
                                 (uint8_t)(at.y - tile.min.y), used->index_of[block]};
        if (block != GRID_AIR)
            text_add_bytes(out, bytes, sizeof bytes);
    }
    patch_word(out, start, (out->length - start) / WORD - 1);
    close_chunk(out, start);
}

static void put_transform(text *out, int id, int layer, const char *shift) {
    const size_t start = open_chunk(out, "nTRN");
    PUT(out, id, 0, id + 1, NONE, layer, 1, 1); /* no attributes; one frame, with one key */
    output_put_string(out, "_t");
    output_put_string(out, shift);
    close_chunk(out, start);
}

/* The world stands on the file's ground, with its middle at the origin. */
static void put_instance(text *out, voxel size, voxel_box tile, int index) {
    const int id = FIRST_TILE_NODE + 2 * index;
    char shift[64];
    snprintf(shift, sizeof shift, "%d %d %d", (tile.min.x + tile.max.x) / 2 - size.x / 2,
             size.z / 2 - tile.max.z + (tile.max.z - tile.min.z) / 2,
             (tile.min.y + tile.max.y) / 2);
    put_transform(out, id, 0, shift);
    const size_t start = open_chunk(out, "nSHP");
    PUT(out, id + 1, 0, 1, index, 0);
    close_chunk(out, start);
}

static void put_scene(text *out, const voxel_grid *grid, const palette *used) {
    const int side = VOX_MODEL_SIDE;
    const voxel_box tiles = {.max = {(grid->size.x + side - 1) / side,
                                     (grid->size.y + side - 1) / side,
                                     (grid->size.z + side - 1) / side}};
    const int count = tiles.max.x * tiles.max.y * tiles.max.z;
    FOR_EACH_VOXEL (tile, tiles)
        put_model(out, grid, box_overlap(box_of_cube(tile, side), grid_box(grid)), used);
    put_transform(out, 0, NONE, "0 0 0");
    const size_t start = open_chunk(out, "nGRP");
    PUT(out, GROUP_NODE, 0, count);
    for (int i = 0; i < count; i++)
        PUT(out, FIRST_TILE_NODE + 2 * i);
    close_chunk(out, start);
    FOR_EACH_VOXEL (tile, tiles)
        put_instance(out, grid->size, box_overlap(box_of_cube(tile, side), grid_box(grid)),
                     (int)box_index(tiles, tile));
}

static void put_palette(text *out, const palette *used) {
    const size_t start = open_chunk(out, "RGBA");
    for (int i = 1; i <= VOX_COLOURS; i++) {
        const uint32_t colour = used->colours[i % VOX_COLOURS];
        const uint8_t bytes[] = {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour,
                                 OPAQUE};
        text_add_bytes(out, bytes, sizeof bytes);
    }
    close_chunk(out, start);
}

bool vox_write(const char *path, const voxel_grid *grid, const uint32_t *colours, failure *why) {
    palette *used = allocate(1, sizeof *used, why);
    if (!used)
        return false;
    for (size_t block = 1; block < grid->names.count; block++)
        used->index_of[block] = index_for(used, colours[block]);
    text out = {0};
    text_add(&out, "VOX ");
    PUT(&out, VERSION);
    const size_t start = open_chunk(&out, "MAIN");
    put_scene(&out, grid, used);
    put_palette(&out, used);
    patch_word(&out, start - WORD, out.length - start);
    free(used);
    return output_save(path, &out, why);
}
