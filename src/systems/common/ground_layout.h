/* The ground's lanes. C and GLSL both include this file.
 *
 * "ground.solid" has a bit for each voxel. A row along x is a whole number of words, lowest bit
 * first, and rows go by z and then by y. All that lies outside is air. "ground.version" is one word
 * that starts at 1 and grows whenever a bit changes. */
#ifndef SYSTEMS_COMMON_GROUND_LAYOUT_H
#define SYSTEMS_COMMON_GROUND_LAYOUT_H

#include "core/layout.h"

#define GROUND_WORD_BITS 32
#define GROUND_WORD_SHIFT 5
#define GROUND_PITCH(columns) (((columns) + GROUND_WORD_BITS - 1) >> GROUND_WORD_SHIFT)

/* Where the voxels are. */
STRUCT(ground_frame) {
    int size[3];
    float origin[3];
    float voxel;
    float inverse_voxel;
};

#endif
