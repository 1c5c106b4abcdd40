/* Sponge schematics, versions 1 to 3. A grid holds only the blocks, so a world that came from a
 * schematic is written as that file again, with no change but where blocks differ. */
#ifndef FORMATS_SCHEM_H
#define FORMATS_SCHEM_H

#include "core/text.h"
#include "formats/grid.h"

enum { SCHEM_SAME_VERSION, SCHEM_1, SCHEM_2, SCHEM_3 };

/* Makes `grid` of a file's bytes. Release it whether or not this succeeds. */
bool schem_parse(const void *bytes, size_t size, voxel_grid *grid, failure *why);

/* May change the name under which a block is written. It is called once for each kind of block
 * that stands where the origin did not have it. */
typedef void schem_renamer(void *context, full_name *name);

typedef struct {
    const grid_origin *origin; /* a schematic, or NULL */
    int version;               /* SCHEM_2, SCHEM_3, or the origin's; with no origin, that is 3 */
    schem_renamer *rename;     /* or NULL */
    void *context;
} schem_options;

/* Appends a file's bytes, and a sentence to `warnings` for whatever could not be kept. */
bool schem_write(const voxel_grid *grid, schem_options options, text *file, name_list *warnings,
                 failure *why);

#endif
