/* The broad phase's grid. It has a level for each power of two, and a box lies in the cell of its
 * low corner, on the finest level whose cells are no smaller than it.
 *
 * A cell's members are a trie of bit masks, in one hashed table: a word says which last five bits
 * their indices have, a word for each of those which next five, and so on, three deep. So entering
 * is three atomic ors, no cell can overflow, and nothing is sorted. Words that collide only add
 * false members, which their own cell gives away. So do the entries that a shape leaves behind as
 * it moves: the grid lasts from substep to substep, and is rebuilt once it has many. */
#ifndef REF_BODIES_GRID_H
#define REF_BODIES_GRID_H

#include "ref/bodies/algebra.h"
#include "ref/common/random.h"
#include "systems/bodies/collision_layout.h"

#define DIGIT_BITS 5
#define DIGITS 3
#define LEVEL_SHIFT 27      /* of a cell; under that, nine bits for each axis, which wrap */
#define FINEST_EXPONENT 122 /* of a float: 1/32 m */

typedef struct {
    int x, y, z;
} spot;

INLINE int level_for(float size) {
    return (bits_of(size) >> 23) + 1 - FINEST_EXPONENT;
}

INLINE int floored(float x) {
    const int whole = (int)x;
    return (float)whole > x ? whole - 1 : whole;
}

INLINE spot spot_of(vec3 point, int level) {
    const vec3 cells = scaled3(point, float_of((254 - FINEST_EXPONENT - level) << 23));
    return (spot){floored(cells.x), floored(cells.y), floored(cells.z)};
}

INLINE uint cell_at(spot at, int level) {
    return ((uint)level << LEVEL_SHIFT) |
           (uint)(((at.x & 511) << 18) | ((at.y & 511) << 9) | (at.z & 511));
}

/* The word for the members of a cell whose indices end in those digits. */
INLINE uint word_for(const bodies_params *args, uint cell, int ending, int digits) {
    return scrambled(cell * 0x9e3779b1u + (uint)(ending + (1 << (digits * DIGIT_BITS)))) &
           args->grid_mask;
}

/* The word that says when a box last moved within reach of that cell's members. */
INLINE uint stamp_for(const bodies_params *args, uint cell) {
    return word_for(args, cell, 0, 0) >> BODIES_STAMP_SHIFT;
}

#endif
