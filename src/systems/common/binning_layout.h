/* The stages of a counting sort of particles by tile. C and GLSL both include this file. */
#ifndef SYSTEMS_COMMON_BINNING_LAYOUT_H
#define SYSTEMS_COMMON_BINNING_LAYOUT_H

#include "core/layout.h"
#ifdef __STDC_VERSION__
#include "core/stage.h"
#endif

STRUCT(binning_params) {
    int stride; /* between the planes of the positions, which are in cells */
    int shift;  /* a tile is 2 to this power cells long */
    int columns;
    int rows;
    int layers; /* of tiles; 1 in 2D */
};

STRUCT(binned_particle) {
    uint tile;
    uint rank; /* among that tile's, in the order of their arrival */
};

#define COMMON_BIN(SLOT)           \
    SLOT(0, READ, float, position) \
    SLOT(1, ATOMIC, uint, counts)  \
    SLOT(2, WRITE, binned_particle, binned)
DECLARE_STAGE(common, bin, binning_params, COMMON_BIN)

#define COMMON_SCAN_BINS(SLOT)    \
    SLOT(0, UPDATE, uint, counts) \
    SLOT(1, WRITE, uint, starts)
DECLARE_STAGE(common, scan_bins, binning_params, COMMON_SCAN_BINS)

#define COMMON_SORT_BINS(SLOT)             \
    SLOT(0, READ, binned_particle, binned) \
    SLOT(1, READ, uint, starts)            \
    SLOT(2, WRITE, int, order)
DECLARE_STAGE(common, sort_bins, binning_params, COMMON_SORT_BINS)

#endif
