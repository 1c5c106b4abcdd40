/* Sponge schematics, versions 2 and 3: gzip around big-endian NBT. Blocks and their states are
 * kept; entities, biomes and the contents of blocks are not. */
#ifndef FORMATS_SCHEM_H
#define FORMATS_SCHEM_H

#include "formats/grid.h"

enum { SCHEM_OLDEST = 2, SCHEM_NEWEST = 3 };

typedef enum {
    NBT_END,
    NBT_BYTE,
    NBT_SHORT,
    NBT_INT,
    NBT_LONG,
    NBT_FLOAT,
    NBT_DOUBLE,
    NBT_BYTES,
    NBT_STRING,
    NBT_LIST,
    NBT_COMPOUND,
    NBT_INTS,
    NBT_LONGS,
} nbt_type;

enum { VARINT_BITS = 7, VARINT_MORE = 1 << VARINT_BITS };
enum { GZIP_WINDOW = 15 + 16 }; /* zlib's largest window, and its code for a gzip wrapper */

/* Makes `grid` of a file's bytes. Release it whether or not this succeeds. */
bool schem_parse(const void *bytes, size_t size, voxel_grid *grid, failure *why);
bool schem_write(const char *path, const voxel_grid *grid, int version, failure *why);

#endif
