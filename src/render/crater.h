/* What a crater's run leaves in its folder: the carved world, and pictures before and after. */
#ifndef RENDER_CRATER_H
#define RENDER_CRATER_H

#include "engine/world.h"

/* From the host's copy of the state. It does nothing for a world of another system. */
bool export_crater(const world *source, const char *folder, failure *why);

#endif
