/* What one system's blasts do to a camera at some place in it. */
#ifndef ENGINE_CAMERA_EFFECTS_H
#define ENGINE_CAMERA_EFFECTS_H

#include "engine/effects.h"

/* `position` is in the units of that part's events. */
effect_levels effects_at(const world *source, size_t part, const float position[3]);

#endif
