/* What must change in a MagicaVoxel file for it to show a world's present blocks. */
#ifndef FORMATS_VOX_EDITS_H
#define FORMATS_VOX_EDITS_H

#include "formats/vox_chunks.h"

/* A model or a node of the file. */
typedef struct {
    uint32_t users;   /* the paths from the root, and the later frames, that still lead to it */
    text replacement; /* a whole chunk, or empty */
} vox_edit;

typedef struct {
    vox_scene scene;
    vox_painter painter;
    vox_edit *models, *nodes;
    text new_models, new_nodes; /* chunks */
    uint32_t model_count, node_count;
    size_t next_instance;
} vox_edits;

/* Takes out the voxels whose blocks have changed, and adds models for the new blocks. A model or a
 * node that several instances share is copied before it is changed. */
void vox_make_edits(vox_edits *edits);

#endif
