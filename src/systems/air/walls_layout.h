/* The stages that rebuild the air's walls. C and GLSL both include this file. After air.enclose,
 * each does nothing unless `moved` holds the number of this substep, counted from 1. */
#ifndef SYSTEMS_AIR_WALLS_LAYOUT_H
#define SYSTEMS_AIR_WALLS_LAYOUT_H

#include "systems/air/layout.h"
#include "systems/common/ground_layout.h"

#define AIR_WALL_SEARCH 3 /* cells; with no solid that near, the room is one more */

STRUCT(air_measure_params) {
    air_grid grid;
    uint closed; /* bits for the world's left, right, lower, upper, rear and front faces */
};

STRUCT(air_reweigh_params) {
    air_grid fine;
    air_grid grid;
    int scale; /* fine cells along one of this level's */
};

/* Bits of "air.covered". */
#define AIR_FIXED 1u
#define AIR_ON_GROUND 2u

/* The cells around one, with itself in the middle, by x, then y, then z. */
#define AIR_NEIGHBOURS 27
#define AIR_OWN_NEIGHBOUR 13

STRUCT(air_enclose_params) {
    air_grid grid;
    float cell;  /* m */
    float inset; /* m: a voxel that reaches no further into a cell only borders on it */
};

#define AIR_ENCLOSE(SLOT)                     \
    SLOT(0, READ, ground_frame, ground_frame) \
    SLOT(1, READ, uint, ground_solid)         \
    SLOT(2, READ, uint, ground_version)       \
    SLOT(3, READ, uint, ground_seen)          \
    SLOT(4, UPDATE, uint, covered)            \
    SLOT(5, ATOMIC, uint, moved)
DECLARE_STAGE(air, enclose, air_enclose_params, AIR_ENCLOSE)

#define AIR_SEAL(SLOT)                  \
    SLOT(0, READ, uint, moved)          \
    SLOT(1, READ, uint, covered)        \
    SLOT(2, READ, uint, ground_version) \
    SLOT(3, WRITE, uint, ground_seen)   \
    SLOT(4, WRITE, uint, solid)
DECLARE_STAGE(air, seal, air_grid, AIR_SEAL)

#define AIR_MEASURE(SLOT)      \
    SLOT(0, READ, uint, moved) \
    SLOT(1, READ, uint, solid) \
    SLOT(2, WRITE, float, room)
DECLARE_STAGE(air, measure, air_measure_params, AIR_MEASURE)

#define AIR_DEEPEN(SLOT)            \
    SLOT(0, READ, uint, moved)      \
    SLOT(1, READ, float, flat_room) \
    SLOT(2, WRITE, float, room)
DECLARE_STAGE(air, deepen, air_measure_params, AIR_DEEPEN)

#define AIR_CLASSIFY(SLOT)     \
    SLOT(0, READ, uint, moved) \
    SLOT(1, READ, float, room) \
    SLOT(2, WRITE, int, corners)
DECLARE_STAGE(air, classify, air_grid, AIR_CLASSIFY)

#define AIR_REWEIGH(SLOT)      \
    SLOT(0, READ, uint, moved) \
    SLOT(1, READ, float, room) \
    SLOT(2, WRITE, float, weights)
DECLARE_STAGE(air, reweigh, air_reweigh_params, AIR_REWEIGH)

#endif
