/* For a system that treats the ground as solid. */
#ifndef SYSTEMS_COMMON_GROUND_H
#define SYSTEMS_COMMON_GROUND_H

#include "core/ground.h"
#include "core/plan.h"
#include "systems/common/ground_layout.h"

/* Adds "ground.frame", "ground.seen" for the version that the system has last taken in, and a word
 * in the place of each of the owner's lanes. Without a ground, none is part of the state. */
void ground_add_lanes(plan *target, const ground_def *ground);

/* Whether a point, in metres, is in a voxel that is solid when the scene starts. */
bool ground_starts_solid(const ground_def *ground, const double point[3]);

#endif
