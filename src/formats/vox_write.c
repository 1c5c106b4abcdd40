/* A new file: a model for each tile, which the scene graph puts back together. */
#include "formats/vox_chunks.h"

#include <stdlib.h>

enum { VERSION = 150, GROUP_NODE = 1, FIRST_TILE_NODE = 2 };

static void put_scene(text *out, vox_painter *painter) {
    const voxel_grid *grid = painter->grid;
    const voxel_box tiles = vox_tiles(grid);
    /* The world stands on the file's ground, with its middle at the origin. */
    const voxel first = {-(grid->size.x / 2), 0, 1 - grid->size.z / 2};
    text children = {0}, instances = {0};
    FOR_EACH_VOXEL (tile, tiles) {
        const uint32_t model = (uint32_t)box_index(tiles, tile), id = FIRST_TILE_NODE + 2 * model;
        vox_put_tile_model(out, painter, vox_tile(grid, tile));
        vox_put_tile_instance(&instances, vox_tile(grid, tile), first, id, model);
        VOX_PUT(&children, id);
    }
    vox_put_root(out, GROUP_NODE, &children);
    output_put_text(out, &instances);
    free(children.data);
    free(instances.data);
}

bool vox_write(const voxel_grid *grid, const uint32_t *colours, text *file, name_list *warnings,
               failure *why) {
    vox_painter *painter = allocate(1, sizeof *painter, why);
    if (!painter)
        return false;
    painter->grid = grid;
    painter->block_colours = colours;
    text_add(file, "VOX ");
    VOX_PUT(file, VERSION);
    const size_t start = vox_open_chunk(file, "MAIN");
    put_scene(file, painter);
    vox_put_palette(file, painter);
    vox_patch_word(file, start - VOX_WORD, file->length - start);
    const bool good = vox_warn_of_colours(painter, warnings, why);
    free(painter);
    return good;
}
