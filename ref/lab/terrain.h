/* What the stages of changing terrain share. A corner (x, y) of the cells runs from (0, 0) to
 * (columns, rows); anything beyond the world is as what is nearest within it. */
#ifndef REF_LAB_TERRAIN_H
#define REF_LAB_TERRAIN_H

#include "ref/lab/wave.h"
#include "systems/lab/terrain_layout.h"

INLINE int node_at(air_grid grid, int node_pitch, int x, int y) {
    return (held_within(y, 0, grid.rows) + 1) * node_pitch + held_within(x, 0, grid.columns) + 1;
}

/* The cell whose lower left corner that is. */
INLINE int cell_from(air_grid grid, int x, int y) {
    return held_within(y + 1, 1, grid.rows) * grid.pitch + held_within(x + 1, 1, grid.columns);
}

#endif
