/* What the wave's stages share. */
#ifndef REF_LAB_WAVE_H
#define REF_LAB_WAVE_H

#include "ref/air/grid.h"
#include "ref/common/atomics.h"
#include "ref/lab/particle.h"
#include "systems/lab/wave_layout.h"

/* The cells through which a particle meets the wave's source: those of air, or, if terrain has been
 * painted over it, solid ones. */
INLINE corners corners_of_source(const float *room, air_grid grid, vec2 position) {
    const corners at = corners_around(room, grid, (vec2){position.x + 0.5f, position.y + 0.5f});
    if ((at.lower_left + at.lower_right) + (at.upper_left + at.upper_right) > 0.0f)
        return at;
    return (corners){at.cell, 0.25f, 0.25f, 0.25f, 0.25f};
}

INLINE int held_within(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

INLINE bool is_inside(air_grid grid, int cell) {
    const int column = cell % grid.pitch;
    return column >= 1 && column <= grid.columns && cell / grid.pitch <= grid.rows;
}

#endif
