/* MagicaVoxel files. Their z is up: their (x, y, z) is our (x, z, -y), so nothing is mirrored. */
#ifndef FORMATS_VOX_H
#define FORMATS_VOX_H

#include "core/text.h"
#include "formats/grid.h"

enum { VOX_COLOURS = 256 /* index 0 is air */, VOX_MODEL_SIDE = 256, VOX_MAX_VOXELS = 1 << 26 };

/* Finds the block for a colour, 0xrrggbb, that the file uses. */
typedef bool vox_block_finder(void *context, voxel_grid *grid, uint32_t colour, block_id *block,
                              failure *why);

/* Makes `grid` of a file's bytes. Release it whether or not this succeeds. */
bool vox_parse(const void *bytes, size_t size, vox_block_finder *find, void *context,
               voxel_grid *grid, failure *why);

/* Both append a file's bytes, and a sentence to `warnings` for whatever could not be kept.
 * `colours` has one for each block. Once the palette is full, each becomes the nearest in it. */
bool vox_write(const voxel_grid *grid, const uint32_t *colours, text *file, name_list *warnings,
               failure *why);

/* Writes the .vox that the world came from again, with no change but where blocks differ. */
bool vox_rewrite(const voxel_grid *grid, const grid_origin *origin, const uint32_t *colours,
                 text *file, name_list *warnings, failure *why);

/* The sum of the differences in red, green and blue. */
int vox_colour_gap(uint32_t a, uint32_t b);

#endif
