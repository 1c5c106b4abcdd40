/* Where the parts of a Sponge schematic lie, for its reader and its writer. */
#ifndef FORMATS_SCHEM_PARTS_H
#define FORMATS_SCHEM_PARTS_H

#include "formats/nbt_write.h"
#include "formats/schem.h"

enum { VARINT_BITS = 7, VARINT_MORE = 1 << VARINT_BITS, LONGEST_VARINT_BITS = 28 };

typedef struct {
    uint8_t *unpacked; /* the rest point into it; the caller frees it */
    nbt_tag root;
    bool is_nested; /* `top` is the root's member "Schematic", and not the root itself */
    cursor top;
    cursor holder; /* of the palette, the blocks and the block entities; version 3 may lack it */
    const char *block_entities_name;
    int version;
} schematic;

bool schem_open(cursor file, schematic *opened, failure *why);

static inline const char *schem_data_name(int version) {
    return version == SCHEM_3 ? "Data" : "BlockData";
}

/* UINT32_MAX at the end, or for one that is too long. */
static inline uint32_t schem_next_varint(cursor *data) {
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

/* A schematic that is being written. */
typedef struct {
    nbt_writer out;
    int version;
    const voxel_grid *grid;
    schematic source;         /* of version 0, and with every part absent, if there is none */
    const voxel_grid *before; /* the source's blocks, or NULL */
} schem_job;

/* schem_contents.c: each copies those of the source that have not gone with their block. */
void schem_put_block_entities(schem_job *job);
void schem_put_entities(schem_job *job);

/* Between the columns of version 2 and the voxels of version 3. False if any is lost. */
bool schem_convert_biomes(schem_job *job);

#endif
