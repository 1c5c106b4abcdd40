/* The crater's layouts and stages. C and GLSL both include this file.
 *
 * No stage changes a block: a destroyed one has its bit set in crater.gone. A blast first sets bits
 * in crater.marked, and releases a chunk's only when its rays have passed, so no slice of work
 * depends on when another ran. All that differs between blasts is in their orders' arguments. */
#ifndef SYSTEMS_CRATER_LAYOUT_H
#define SYSTEMS_CRATER_LAYOUT_H

#include "core/layout.h"
#ifdef __STDC_VERSION__
#include "core/stage.h"
#endif

/* Bricks of 8^3 voxels are the unit of storage, and chunks of 2^3 bricks what a game deals in.
 * Voxels in a brick, and bricks in a chunk or the world, go by x first, then z, then y. */
#define CRATER_BRICK_SHIFT 3
#define CRATER_BRICK_SIDE 8
#define CRATER_BRICK_LAST 7
#define CRATER_BRICK_VOXELS 512u
#define CRATER_BRICK_WORDS 16u /* of a mask */
#define CRATER_CHUNK_SHIFT 4
#define CRATER_CHUNK_SIDE 16
#define CRATER_CHUNK_BRICKS 8u
#define CRATER_CHUNK_COLUMNS 256u
#define CRATER_CHUNK_WORDS 128u
#define CRATER_WORD_BITS 32u

/* A brick's entry is CRATER_MIXED plus its place in crater.voxels, which has two blocks a word; or
 * its one block. */
#define CRATER_MIXED 0x80000000u
#define CRATER_BLOCK_BITS 16u
#define CRATER_BLOCK_MASK 0xffffu

/* A listed chunk has a byte for each of x, y and z: its offset from the burst's, plus a bias. */
#define CRATER_AXIS_BIAS 128
#define CRATER_AXIS_BITS 8
#define CRATER_AXIS_MASK 0xffu

/* A block's traits: this flag, over its row in crater.costs. */
#define CRATER_RESISTANT 0x10000u
#define CRATER_ROW_MASK 0xffffu

/* A row of costs runs from the burst to the rim of a blast of any radius, in this many steps. */
#define CRATER_COST_STEPS 4096u
#define CRATER_COST_FRACTION_BITS 16u

#define CRATER_ENERGY_PER_RADIUS 512u /* 2, in the costs' units of 1/256 */
#define CRATER_TENTHS 10u
#define CRATER_HEADING_BITS 15 /* the fraction of a spiral ray's step */
#define CRATER_LENGTH_BITS 12u /* the fraction of a splitting ray's step length */
#define CRATER_WEDGES 48u

/* A spiral's angles and sines have 30 fraction bits, and a whole turn is 2^32. */
#define CRATER_ONE 0x40000000u
#define CRATER_HALF_TURN 0x80000000u
#define CRATER_QUARTER_PI 0xc90fdaa2u /* with 32 fraction bits */
#define CRATER_ARCSINE_TERMS 8u
#define CRATER_SINE_TERMS 4u

/* The rays in one wedge of the level with `side` = 2^level. */
#define CRATER_WEDGE_RAYS(side) (((side) + 1u) * ((side) + 2u) / 2u)

STRUCT(crater_voxel) {
    int x;
    int y;
    int z;
};

/* What every stage is told. Its `total` elements are dealt out `slice` to a substep. */
STRUCT(crater_slice) {
    uint first_substep;
    uint slice;
    uint total;
    crater_voxel size;
    crater_voxel bricks;
    crater_voxel burst;
    int radius;
    uint cost_stride; /* steps along a row of costs for each voxel of distance, with a fraction */
    /* The pending orders are the queue of blasts, and these two are for the host that keeps it. */
    uint due;   /* the substep in which the blast goes off */
    uint spent; /* of the budget of the job's last substep, once it is done */
};

STRUCT(crater_sound_params) {
    crater_slice job;
};

STRUCT(crater_shape_params) {
    crater_slice job;
    uint first_column; /* of chunks, in crater.columns */
    uint depth;        /* under the burst, in tenths of a voxel */
    uint deepening;    /* more tenths for each voxel of air that crater.sound found */
    uint raggedness;   /* the most voxels that the upper half may fall short by */
    uint seed;
    uint resistant; /* the trait of blocks that stay, or 0 */
    int spared;     /* voxels under such a block */
};

STRUCT(crater_spiral_params) {
    crater_slice job;
    uint rise;          /* from one ray to the next, where 2^32 is from pole to pole */
    uint rise_fraction; /* 32 more bits of it */
    uint winding;       /* quarter turns for each radian of half the polar angle */
};

STRUCT(crater_split_params) {
    crater_slice job;
    uint level;
    uint parents;  /* where the energies of the level before start in crater.rays */
    uint children; /* and this level's */
    uint is_last;  /* its energies are not kept */
};

STRUCT(crater_release_params) {
    crater_slice job;
    uint first_chunk; /* in crater.chunks */
    uint stamp;       /* a chunk's is this plus twice its place in that list */
};

STRUCT(crater_repair_params) {
    crater_slice job;
    crater_voxel low;
    crater_voxel high; /* exclusive */
};

#define CRATER_TERRAIN(SLOT)    \
    SLOT(0, READ, uint, bricks) \
    SLOT(1, READ, uint, voxels) \
    SLOT(2, READ, uint, gone)

#define CRATER_SOUND(SLOT) \
    CRATER_TERRAIN(SLOT)   \
    SLOT(3, WRITE, uint, rays)
DECLARE_STAGE(crater, sound, crater_sound_params, CRATER_SOUND)

#define CRATER_SHAPE(SLOT)       \
    CRATER_TERRAIN(SLOT)         \
    SLOT(3, READ, uint, traits)  \
    SLOT(4, READ, uint, columns) \
    SLOT(5, READ, uint, rays)    \
    SLOT(6, ATOMIC, uint, marked)
DECLARE_STAGE(crater, shape, crater_shape_params, CRATER_SHAPE)

#define CRATER_TRACE(SLOT)      \
    CRATER_TERRAIN(SLOT)        \
    SLOT(3, READ, uint, traits) \
    SLOT(4, READ, uint, costs)  \
    SLOT(5, ATOMIC, uint, marked)
DECLARE_STAGE(crater, trace, crater_spiral_params, CRATER_TRACE)

#define CRATER_ERASE(SLOT)      \
    SLOT(0, READ, uint, marked) \
    SLOT(1, ATOMIC, uint, gone)
DECLARE_STAGE(crater, erase, crater_spiral_params, CRATER_ERASE)

#define CRATER_SPLIT(SLOT)          \
    CRATER_TRACE(SLOT)              \
    SLOT(6, READ, uint, clearances) \
    SLOT(7, UPDATE, uint, rays)
DECLARE_STAGE(crater, split, crater_split_params, CRATER_SPLIT)

#define CRATER_RELEASE(SLOT)       \
    SLOT(0, READ, uint, chunks)    \
    SLOT(1, UPDATE, uint, marked)  \
    SLOT(2, UPDATE, uint, gone)    \
    SLOT(3, UPDATE, uint, flipped) \
    SLOT(4, WRITE, uint, stamps)
DECLARE_STAGE(crater, release, crater_release_params, CRATER_RELEASE)

#define CRATER_REPAIR(SLOT) SLOT(0, UPDATE, uint, gone)
DECLARE_STAGE(crater, repair, crater_repair_params, CRATER_REPAIR)

#endif
