/* What stands behind and around a fireball: its obstacles, and at night the ground and the sky. */
#ifndef RENDER_SCENERY_H
#define RENDER_SCENERY_H

#include "render/smoke.h"

/* A box that holds all of the obstacles that is in the world. Its size is 0 if there are none. */
typedef struct {
    vector corner, size;
} scenery_bounds;

typedef struct {
    vector light;
    bool opaque;
} scenery;

scenery_bounds scenery_bounds_of(const smoke *cloud);

/* To the first obstacle along a ray, or far beyond the world. */
float scenery_distance(const smoke *cloud, scenery_bounds obstacles, ray line);

/* Of the obstacle that a ray meets at that distance. */
vector scenery_normal(const smoke *cloud, ray line, float distance);

/* What a ray shows, given that distance. */
scenery scenery_along(const smoke *cloud, scenery_bounds obstacles, ray line, float distance);

#endif
