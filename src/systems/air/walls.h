/* Walls that play can change. They are state, which stages rebuild.
 *
 * The user's own stage writes "air.solid", 1 in each solid cell and else 0, and on any change puts
 * the number of its substep, counted from 1, in "air.moved". No region is known to be sealed: the
 * part of a source that cannot flow out of one is simply not met. */
#ifndef SYSTEMS_AIR_WALLS_H
#define SYSTEMS_AIR_WALLS_H

#include "core/ground.h"
#include "systems/air/air.h"

/* Rows for the tolerances of its user. A rebuilt weight has the rounding of a few reciprocals. */
#define AIR_WEIGHTS(depth) \
    { "air.weights" depth, 0, 2e-6 }
#define AIR_WALL_TOLERANCES                                                                       \
    AIR_WEIGHTS(""), AIR_WEIGHTS("1"), AIR_WEIGHTS("2"), AIR_WEIGHTS("3"), AIR_WEIGHTS("4"),      \
        AIR_WEIGHTS("5"), AIR_WEIGHTS("6"), AIR_WEIGHTS("7"), AIR_WEIGHTS("8"), AIR_WEIGHTS("9"), \
        AIR_WEIGHTS("10"), AIR_WEIGHTS("11")

/* In place of air_add_lanes. There is no solid until the first substep. */
void air_add_lanes_with_moving_walls(plan *target, const air_settings *air);

/* Adds the dispatches that bring the room and every level's weights up to "air.solid". */
void air_add_wall_step(plan *target, const air_settings *air);

/* In place of both, for a deep air whose walls are the ground and some fixed obstacles. A cell may
 * be up to AIR_MOST_VOXELS voxels wide. */
enum { AIR_MOST_VOXELS = 16 };
void air_add_lanes_on_ground(plan *target, const air_settings *air, const ground_def *ground,
                             air_obstacle *is_fixed, const void *context);

#endif
