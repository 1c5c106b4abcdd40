/* Where a particle is on the air's grid. */
#ifndef REF_FIREBALL_PARTICLE_H
#define REF_FIREBALL_PARTICLE_H

#include "ref/air/grid.h"
#include "systems/fireball/layout.h"

enum { PARTICLE_GRAIN = 16384 };

INLINE int cell_under(air_grid grid, vec3 position) {
    return cell_at(grid, (int)position.x, (int)position.y, (int)position.z);
}

INLINE int is_within(float coordinate, int cells) {
    return (coordinate >= 1.0f) & ((int)coordinate <= cells);
}

INLINE int is_in_world(air_grid grid, vec3 position, bool deep) {
    return is_within(position.x, grid.columns) & is_within(position.y, grid.rows) &
           (deep ? is_within(position.z, grid.layers) : 1);
}

#endif
