/* Words of the mask of solid voxels, from the blocks' lanes. */
#ifndef REF_CRATER_MASK_H
#define REF_CRATER_MASK_H

#include "ref/crater/terrain.h"
#include "systems/crater/mask_layout.h"

#define BRICK_ROW 0xffu

/* The first voxel of a word of the box. Words go by x, then z, then y. */
INLINE crater_voxel word_start(const crater_mask_params *args, int word) {
    const int row = word / args->extent.x;
    return (crater_voxel){(args->low.x + word % args->extent.x) * GROUND_WORD_BITS,
                          args->low.y + row / args->extent.z, args->low.z + row % args->extent.z};
}

INLINE uint is_solid_block(const terrain *land, uint block) {
    return block != 0 && (land->traits[block] & CRATER_LIQUID) == 0;
}

/* The solid voxels of a word, with those that have been destroyed or without them. */
INLINE uint solid_word(const terrain *land, crater_voxel at, bool with_destroyed) {
    uint bits = 0;
    for (int shift = 0; shift < GROUND_WORD_BITS && at.x < land->job->size.x;
         shift += CRATER_BRICK_SIDE, at.x += CRATER_BRICK_SIDE) {
        const uint entry = land->bricks[brick_of(land->job, at)];
        uint row = entry < CRATER_MIXED ? is_solid_block(land, entry) * BRICK_ROW : 0;
        for (int x = 0; entry >= CRATER_MIXED && x < CRATER_BRICK_SIDE; x++)
            row |= is_solid_block(land, placed_block(land, (crater_voxel){at.x + x, at.y, at.z}))
                   << x;
        if (row && !with_destroyed)
            row &= ~(land->gone[word_of(land->job, at)] >> place_in_brick(at) % CRATER_WORD_BITS);
        bits |= (row & BRICK_ROW >> most(at.x + CRATER_BRICK_SIDE - land->job->size.x, 0)) << shift;
    }
    return bits;
}

#endif
