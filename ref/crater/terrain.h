/* Finding a voxel's block, its cost and its bit in a mask. */
#ifndef REF_CRATER_TERRAIN_H
#define REF_CRATER_TERRAIN_H

#include "ref/common/atomics.h"
#include "systems/crater/layout.h"

#include <math.h>

typedef struct {
    const crater_slice *job;
    const uint *bricks, *voxels, *gone, *traits, *costs, *clearances;
} terrain;

/* This thread's elements of a job, in this substep. */
typedef struct {
    uint begin, end;
} stretch;

INLINE stretch stretch_of(const crater_slice *job, thread_share work) {
    const uint done = (work.substep - job->first_substep) * job->slice, end = done + (uint)work.end;
    return (stretch){done + (uint)work.begin, end < job->total ? end : job->total};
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

INLINE int listed_axis(int burst, uint listed) {
    const int offset = (int)(listed & CRATER_AXIS_MASK) - CRATER_AXIS_BIAS;
    return ((burst >> CRATER_CHUNK_SHIFT) + offset) * CRATER_CHUNK_SIDE;
}

/* The chunk's first voxel, which may be outside the world. */
INLINE crater_voxel listed_chunk(const crater_slice *job, uint listed) {
    return (crater_voxel){listed_axis(job->burst.x, listed),
                          listed_axis(job->burst.y, listed >> CRATER_AXIS_BITS),
                          listed_axis(job->burst.z, listed >> 2 * CRATER_AXIS_BITS)};
}

INLINE bool is_inside(const crater_slice *job, crater_voxel at) {
    return (uint)at.x < (uint)job->size.x && (uint)at.y < (uint)job->size.y &&
           (uint)at.z < (uint)job->size.z;
}

INLINE bool is_leaving(int at, int heading, int size) {
    return heading < 0 ? at < 0 : at >= size;
}

/* Outside the world and not heading back. */
INLINE bool has_left(const crater_slice *job, crater_voxel at, crater_voxel heading) {
    return is_leaving(at.x, heading.x, job->size.x) || is_leaving(at.y, heading.y, job->size.y) ||
           is_leaving(at.z, heading.z, job->size.z);
}

INLINE uint brick_of(const crater_slice *job, crater_voxel at) {
    const int row = (at.y >> CRATER_BRICK_SHIFT) * job->bricks.z + (at.z >> CRATER_BRICK_SHIFT);
    return (uint)(row * job->bricks.x + (at.x >> CRATER_BRICK_SHIFT));
}

INLINE uint place_in_brick(crater_voxel at) {
    const int row = (at.y & CRATER_BRICK_LAST) * CRATER_BRICK_SIDE + (at.z & CRATER_BRICK_LAST);
    return (uint)(row * CRATER_BRICK_SIDE + (at.x & CRATER_BRICK_LAST));
}

INLINE uint word_of(const crater_slice *job, crater_voxel at) {
    return brick_of(job, at) * CRATER_BRICK_WORDS + place_in_brick(at) / CRATER_WORD_BITS;
}

INLINE uint bit_of(crater_voxel at) {
    return 1u << place_in_brick(at) % CRATER_WORD_BITS;
}

/* Of a voxel inside the world, even if it has been destroyed. */
INLINE uint placed_block(const terrain *land, crater_voxel at) {
    const uint entry = land->bricks[brick_of(land->job, at)];
    if (entry < CRATER_MIXED)
        return entry;
    const uint place = (entry & ~CRATER_MIXED) * CRATER_BRICK_VOXELS + place_in_brick(at);
    return land->voxels[place / 2] >> place % 2 * CRATER_BLOCK_BITS & CRATER_BLOCK_MASK;
}

/* As earlier blasts have left it. */
INLINE uint block_at(const terrain *land, crater_voxel at) {
    if (!land->bricks[brick_of(land->job, at)] || land->gone[word_of(land->job, at)] & bit_of(at))
        return 0;
    return placed_block(land, at);
}

INLINE uint cost_of(const terrain *land, uint block, uint distance) {
    const uint row = land->traits[block] & CRATER_ROW_MASK;
    const uint step = distance * land->job->cost_stride >> CRATER_COST_FRACTION_BITS;
    return land->costs[row * (CRATER_COST_STEPS + 1) + step];
}

/* Most voxels are met by many rays, and a load is far cheaper than a locked store. */
INLINE void mark(uint *mask, const crater_slice *job, crater_voxel at) {
    uint *word = &mask[word_of(job, at)];
    if (!(__atomic_load_n(word, __ATOMIC_RELAXED) & bit_of(at)))
        atomic_or(word, bit_of(at));
}

#endif
