/* ref/fireball/particle.h, for a register of particles. */
#ifndef REF_FIREBALL_TUNED_PARTICLES_H
#define REF_FIREBALL_TUNED_PARTICLES_H

#include "ref/air/tuned/sampling.h"
#include "ref/fireball/particle.h"
#include "systems/fireball/cpu_layout.h"

enum { BLOCK = 128 };

INLINE ints cells_under(air_grid grid, wide3 at) {
    return truncated(at.z) * grid.slab + truncated(at.y) * grid.pitch + truncated(at.x);
}

INLINE ints are_within(floats coordinate, int cells) {
    return (coordinate >= 1.0f) & (truncated(coordinate) <= cells);
}

INLINE ints are_in_world(air_grid grid, wide3 at, bool deep) {
    const ints flat = are_within(at.x, grid.columns) & are_within(at.y, grid.rows);
    return deep ? flat & are_within(at.z, grid.layers) : flat;
}

#endif
