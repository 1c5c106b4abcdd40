/* Writing the chunks of a MagicaVoxel file, for a new file and for one that is written again. */
#ifndef FORMATS_VOX_CHUNKS_H
#define FORMATS_VOX_CHUNKS_H

#include "formats/output.h"
#include "formats/vox_scene.h"

#define VOX_PUT(out, ...) OUTPUT_PUT(out, uint32_t, __VA_ARGS__)

typedef enum {
    VOX_FREE,    /* no voxel has it */
    VOX_TAKEN,   /* a new voxel of that colour may share it */
    VOX_SPECIAL, /* its material is glass, metal or the like */
} vox_index_use;

/* Writes the blocks that stand where they did not before. */
typedef struct {
    const voxel_grid *grid, *before; /* the second may be NULL, for all air */
    const uint32_t *block_colours;
    uint32_t colours[VOX_COLOURS];
    vox_index_use uses[VOX_COLOURS];
    uint8_t index_of[GRID_MAX_BLOCKS]; /* 0 until the block is met */
    bool has_new_colours;
    int approximated; /* kinds of block that found the palette full */
} vox_painter;

void vox_patch_word(text *out, size_t spot, size_t value);

/* Returns where the content starts, which closing takes. */
size_t vox_open_chunk(text *out, const char *kind);
void vox_close_chunk(text *out, size_t start);
void vox_close_voxels(text *out, size_t start); /* of XYZI, whose first word counts them */

/* A world larger than a model is cut into tiles. */
voxel_box vox_tiles(const voxel_grid *grid);

static inline voxel_box vox_tile(const voxel_grid *grid, voxel index) {
    return box_overlap(box_of_cube(index, VOX_MODEL_SIDE), grid_box(grid));
}

bool vox_has_new_blocks(const vox_painter *painter, voxel_box tile);
void vox_put_new_blocks(text *out, vox_painter *painter, voxel_box tile);
void vox_put_tile_model(text *out, vox_painter *painter, voxel_box tile);

/* Nodes `id` and the next. `first` is where the grid's first voxel lies, with y up. */
void vox_put_tile_instance(text *out, voxel_box tile, voxel first, uint32_t id, uint32_t model);

/* Node 0, and the group under it. */
void vox_put_root(text *out, uint32_t group, const text *children);
void vox_put_palette(text *out, const vox_painter *painter);
bool vox_warn_of_colours(const vox_painter *painter, name_list *warnings, failure *why);

#endif
