/* What obstacles mean for the air: how far it may move in a step, and where it is sealed in. */
#ifndef SYSTEMS_AIR_OBSTACLES_H
#define SYSTEMS_AIR_OBSTACLES_H

#include "systems/air/air.h"

/* Fills `room`: 0 in solids and behind walls, else the chessboard distance to an obstacle. */
void air_measure_room(float *room, const air_settings *air, air_obstacle *is_solid,
                      const void *context);

/* Adds the lanes that label the regions with no path to the outside, if there are any. */
void air_add_regions(plan *target, air_grid grid, const float *room);

/* Adds "air.corners", for a 3D grid. */
void air_add_corners(plan *target, air_grid grid, const float *room);

#endif
