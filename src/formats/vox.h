/* MagicaVoxel files. Their z is up: their (x, y, z) is our (x, z, -y), so nothing is mirrored. */
#ifndef FORMATS_VOX_H
#define FORMATS_VOX_H

#include "formats/grid.h"

enum { VOX_COLOURS = 256 /* index 0 is air */, VOX_MODEL_SIDE = 256, VOX_MAX_VOXELS = 1 << 26 };

/* Finds the block for a colour, 0xrrggbb, that the file uses. */
typedef bool vox_block_finder(void *context, voxel_grid *grid, uint32_t colour, block_id *block,
                              failure *why);

/* Makes `grid` of a file's bytes. Release it whether or not this succeeds. */
bool vox_parse(const void *bytes, size_t size, vox_block_finder *find, void *context,
               voxel_grid *grid, failure *why);

/* `colours` has one for each block. Past 255 different ones, each becomes the nearest earlier. */
bool vox_write(const char *path, const voxel_grid *grid, const uint32_t *colours, failure *why);

#endif
