/* Finding a voxel's block, its cost and its bit in a mask. */
#ifndef REF_CRATER_TERRAIN_H
#define REF_CRATER_TERRAIN_H

#include "ref/common/atomics.h"
#include "systems/crater/layout.h"

#include <math.h>

typedef struct {
    const crater_job *job;
    const uint *bricks, *voxels, *traits, *costs;
} terrain;

/* This thread's elements of a job, in this substep. */
typedef struct {
    uint begin, end;
} stretch;

INLINE stretch stretch_of(const crater_job *job, share part) {
    const uint done = (part.substep - job->first_substep) * job->slice, end = done + (uint)part.end;
    return (stretch){done + (uint)part.begin, end < job->total ? end : job->total};
}

INLINE int least(int a, int b) {
    return a < b ? a : b;
}

INLINE int most(int a, int b) {
    return a > b ? a : b;
}

/* Rounded down. A double's root is correctly rounded, so this is exact. */
INLINE uint whole_root(uint x) {
    return (uint)sqrt((double)x);
}

INLINE crater_voxel listed_chunk(uint packed) {
    return (crater_voxel){(int)(packed & CRATER_AXIS_MASK) * CRATER_CHUNK_SIDE,
                          (int)(packed >> CRATER_AXIS_BITS & CRATER_AXIS_MASK) * CRATER_CHUNK_SIDE,
                          (int)(packed >> 2 * CRATER_AXIS_BITS) * CRATER_CHUNK_SIDE};
}

INLINE bool is_inside(const crater_job *job, crater_voxel at) {
    return (uint)at.x < (uint)job->size.x && (uint)at.y < (uint)job->size.y &&
           (uint)at.z < (uint)job->size.z;
}

INLINE bool is_leaving(int at, int heading, int size) {
    return heading < 0 ? at < 0 : at >= size;
}

/* Outside the world and not heading back. */
INLINE bool has_left(const crater_job *job, crater_voxel at, crater_voxel heading) {
    return is_leaving(at.x, heading.x, job->size.x) || is_leaving(at.y, heading.y, job->size.y) ||
           is_leaving(at.z, heading.z, job->size.z);
}

INLINE uint brick_of(const crater_job *job, crater_voxel at) {
    const int row = (at.y >> CRATER_BRICK_SHIFT) * job->bricks.z + (at.z >> CRATER_BRICK_SHIFT);
    return (uint)(row * job->bricks.x + (at.x >> CRATER_BRICK_SHIFT));
}

INLINE uint place_in_brick(crater_voxel at) {
    const int row = (at.y & CRATER_BRICK_LAST) * CRATER_BRICK_SIDE + (at.z & CRATER_BRICK_LAST);
    return (uint)(row * CRATER_BRICK_SIDE + (at.x & CRATER_BRICK_LAST));
}

/* Of a voxel inside the world. */
INLINE uint block_at(const terrain *land, crater_voxel at) {
    const uint entry = land->bricks[brick_of(land->job, at)];
    if (entry < CRATER_MIXED)
        return entry & CRATER_BLOCK_MASK;
    const uint place = (entry - CRATER_MIXED) * CRATER_BRICK_VOXELS + place_in_brick(at);
    return land->voxels[place / 2] >> place % 2 * CRATER_BLOCK_BITS & CRATER_BLOCK_MASK;
}

INLINE uint cost_of(const terrain *land, uint block, uint distance) {
    const uint row = land->traits[block] & CRATER_ROW_MASK;
    return land->costs[land->job->costs + row * ((uint)land->job->radius + 1) + distance];
}

/* Most voxels are met by many rays, and a load is far cheaper than a locked store. */
INLINE void mark(uint *mask, const crater_job *job, crater_voxel at) {
    const uint place = place_in_brick(at), bit = 1u << place % CRATER_WORD_BITS;
    uint *word = &mask[brick_of(job, at) * CRATER_BRICK_WORDS + place / CRATER_WORD_BITS];
    if (!(__atomic_load_n(word, __ATOMIC_RELAXED) & bit))
        atomic_or(word, bit);
}

#endif
