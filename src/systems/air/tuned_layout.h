/* The stages of the air's tuned solver. C and GLSL both include this file. */
#ifndef SYSTEMS_AIR_TUNED_LAYOUT_H
#define SYSTEMS_AIR_TUNED_LAYOUT_H

#include "systems/air/layout.h"

/* A tile's cells along an axis. With two more on each side, two copies fit in 16 KiB. */
#define AIR_TILE_SIDE(deep, axis) ((deep) ? 8 : (axis) == 0 ? 32 : (axis) == 1 ? 16 : 1)
#define AIR_TILE_CELLS 1728

/* What one work group solves: the most levels, and their most cells with one ghost on each side. */
#define AIR_COARSE_LEVELS 6
#define AIR_COARSE_CELLS 1360

STRUCT(air_tuned_params) {
    air_grid grid;
    air_grid coarse; /* all 0 if there is no correction to add */
    float first_relaxation;
    float second_relaxation;
    int levels;
};

#define AIR_SMOOTH_TILES(SLOT) \
    AIR_SMOOTH(SLOT)           \
    SLOT(4, READ, float, coarse_pressure)
DECLARE_STAGE(air, smooth_tiles, air_tuned_params, AIR_SMOOTH_TILES)

#define AIR_SOLVE_COARSE(SLOT)     \
    SLOT(0, READ, float, weights0) \
    SLOT(1, READ, float, weights1) \
    SLOT(2, READ, float, weights2) \
    SLOT(3, READ, float, weights3) \
    SLOT(4, READ, float, weights4) \
    SLOT(5, READ, float, weights5) \
    SLOT(6, READ, float, demand)   \
    SLOT(7, WRITE, float, pressure)
DECLARE_STAGE(air, solve_coarse, air_tuned_params, AIR_SOLVE_COARSE)

#endif
