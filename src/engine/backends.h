/* Makes the back end that a world's options ask for. */
#ifndef ENGINE_BACKENDS_H
#define ENGINE_BACKENDS_H

#include "engine/world.h"

backend *backend_create(const plan *source, const world_options *options, failure *why);

#endif
