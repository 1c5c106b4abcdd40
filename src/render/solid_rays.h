/* Where a ray meets a fireball's obstacles. */
#ifndef RENDER_SOLID_RAYS_H
#define RENDER_SOLID_RAYS_H

#include "render/camera.h"
#include "systems/fireball/solid.h"

/* The least distance from `near` on at which the ray is in the solids, or `far` if there is none
 * before that. */
float solids_first_hit(const solid *solids, size_t count, ray line, float near, float far);

#endif
