/* The stages that work on the crater's mask of solid voxels: its upkeep, debris, and the search for
 * blocks without support. C and GLSL both include this file. */
#ifndef SYSTEMS_CRATER_MASK_LAYOUT_H
#define SYSTEMS_CRATER_MASK_LAYOUT_H

#include "systems/common/ground_layout.h"
#include "systems/crater/layout.h"

#define CRATER_LIQUID 0x20000u /* a trait, only in a crater that keeps the mask */

/* These stages are not sliced. They cover a box of the mask, in which x counts words. */
STRUCT(crater_mask_params) {
    crater_slice job;
    crater_voxel low;
    crater_voxel extent;
    uint debris; /* the slots that destroyed blocks may claim, or 0 */
    int speed;   /* of debris at the burst */
    uint seed;
    int round; /* of the flood */
    int axis;
};

/* Debris moves in this many steps a substep, by at most a voxel in each. */
#define CRATER_DEBRIS_STEPS 8
#define CRATER_DEBRIS_BITS 16 /* the fraction of its positions and velocities */
#define CRATER_DEBRIS_FASTEST 0xffff
#define CRATER_DEBRIS_RADIUS 0x5800
#define CRATER_DEBRIS_LIFE 80 /* substeps */

STRUCT(crater_fragment) {
    int position[3]; /* of its centre, in voxels */
    int velocity[3]; /* in voxels a step */
    uint block;      /* 0 in a free slot */
    int age;         /* substeps */
    int flown;       /* steps for which it has not lain on a voxel */
};

STRUCT(crater_fly_params) {
    ground_frame ground; /* only its size */
    int gravity;         /* velocity lost in a substep */
};

/* One step's part of that. The parts add up to the whole. */
#define CRATER_DEBRIS_PULL(gravity, step) (((gravity) + (step)) / CRATER_DEBRIS_STEPS)

/* "crater.flood" has two copies of a box of the mask: one as if nothing had been destroyed, and one
 * as it is. Each word of them is followed by the bits of it that are known to have support. */
#define CRATER_FLOOD_COPIES 2
#define CRATER_FLOOD_WORDS 2
#define CRATER_FLOOD_ROUNDS 12

#define CRATER_PUBLISH(SLOT)              \
    CRATER_TERRAIN(SLOT)                  \
    SLOT(3, READ, uint, traits)           \
    SLOT(4, UPDATE, uint, ground_solid)   \
    SLOT(5, ATOMIC, uint, ground_version) \
    SLOT(6, ATOMIC, uint, claims)
DECLARE_STAGE(crater, publish, crater_mask_params, CRATER_PUBLISH)

#define CRATER_LAUNCH(SLOT)       \
    SLOT(0, READ, uint, bricks)   \
    SLOT(1, READ, uint, voxels)   \
    SLOT(2, UPDATE, uint, claims) \
    SLOT(3, WRITE, crater_fragment, debris)
DECLARE_STAGE(crater, launch, crater_mask_params, CRATER_LAUNCH)

#define CRATER_FLY(SLOT)              \
    SLOT(0, READ, uint, ground_solid) \
    SLOT(1, UPDATE, crater_fragment, debris)
DECLARE_STAGE(crater, fly, crater_fly_params, CRATER_FLY)

/* "crater.spreading" says for each round of the flood whether it reached anything new. */
#define CRATER_ANCHOR(SLOT)     \
    CRATER_TERRAIN(SLOT)        \
    SLOT(3, READ, uint, traits) \
    SLOT(4, WRITE, uint, flood) \
    SLOT(5, WRITE, uint, spreading)
DECLARE_STAGE(crater, anchor, crater_mask_params, CRATER_ANCHOR)

#define CRATER_FLOOD(SLOT)       \
    SLOT(0, UPDATE, uint, flood) \
    SLOT(1, ATOMIC, uint, spreading)
DECLARE_STAGE(crater, flood, crater_mask_params, CRATER_FLOOD)

#define CRATER_LOOSEN(SLOT)        \
    SLOT(0, READ, uint, flood)     \
    SLOT(1, READ, uint, spreading) \
    SLOT(2, ATOMIC, uint, marked)
DECLARE_STAGE(crater, loosen, crater_mask_params, CRATER_LOOSEN)

#endif
