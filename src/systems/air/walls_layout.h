/* The stages that rebuild a flat air's walls. C and GLSL both include this file. Each does nothing
 * unless `moved` holds the number of this substep, counted from 1. */
#ifndef SYSTEMS_AIR_WALLS_LAYOUT_H
#define SYSTEMS_AIR_WALLS_LAYOUT_H

#include "systems/air/layout.h"

#define AIR_WALL_SEARCH 3 /* cells; with no solid that near, the room is one more */

STRUCT(air_measure_params) {
    air_grid grid;
    uint closed; /* bits for the world's left, right, lower and upper faces */
};

STRUCT(air_reweigh_params) {
    air_grid fine;
    air_grid grid;
    int scale; /* fine cells along one of this level's */
};

#define AIR_MEASURE(SLOT)      \
    SLOT(0, READ, uint, moved) \
    SLOT(1, READ, uint, solid) \
    SLOT(2, WRITE, float, room)
DECLARE_STAGE(air, measure, air_measure_params, AIR_MEASURE)

#define AIR_REWEIGH(SLOT)      \
    SLOT(0, READ, uint, moved) \
    SLOT(1, READ, float, room) \
    SLOT(2, WRITE, float, weights)
DECLARE_STAGE(air, reweigh, air_reweigh_params, AIR_REWEIGH)

#endif
