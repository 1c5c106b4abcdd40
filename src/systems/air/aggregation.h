/* Coarse grids that respect thin walls.
 *
 * Where a wall runs through a coarse cell, the fine cells on its lesser side are strays. Each is
 * fostered by a neighbouring coarse cell that its air reaches, so no coarse cell spans the wall. */
#ifndef SYSTEMS_AIR_AGGREGATION_H
#define SYSTEMS_AIR_AGGREGATION_H

#include "systems/air/air.h"

/* The name of a level's lane, which has no digit at depth 0. */
void air_name_lane(char name[LANE_NAME_SIZE], const char *role, int depth);

/* Adds to each face of the coarse weights those of the fine faces that join its two cells. If there
 * are strays, adds the lanes "air.strays", "air.homes" and "air.members", with the fine level's
 * depth after each name. */
void air_aggregate_cells(plan *target, int depth, air_grid fine, const float *fine_weights,
                         air_grid coarse, float *coarse_weights);

#endif
