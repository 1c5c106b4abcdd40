/* The pressure solve: cell-centred multigrid V-cycles with Jacobi smoothing, or else a fixed
 * number of red-black Gauss-Seidel sweeps. */
#ifndef SYSTEMS_AIR_MULTIGRID_H
#define SYSTEMS_AIR_MULTIGRID_H

#include "systems/air/air.h"

/* Adds every level's lanes, and works out their face weights from the solids in `room`. */
void air_add_levels(plan *target, const air_settings *air, const float *room);

/* Adds the dispatches that turn "air.advected" and "air.source" into "air.pressure". */
void air_add_solve(plan *target, const air_settings *air);

/* Adds a transient lane of floats, for the cells of a grid. */
const lane *air_add_scratch(plan *target, const char *name, air_grid grid, uint32_t planes);

#endif
