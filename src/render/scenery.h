/* What stands behind and around a fireball: its obstacles, and at night the ground and the sky. */
#ifndef RENDER_SCENERY_H
#define RENDER_SCENERY_H

#include "render/smoke.h"

typedef struct {
    float distance; /* along the ray */
    vector light;
    bool opaque;
} scenery;

scenery scenery_along(const smoke *cloud, ray line);

#endif
