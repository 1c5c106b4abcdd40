/* A sheet of a run's frames, as game engines play them: in rows from the top left. */
#ifndef RENDER_FLIPBOOK_H
#define RENDER_FLIPBOOK_H

#include "core/failure.h"

/* The sheet has as many rows as columns, the fewest that hold the frames, which shrink by a whole
 * factor if it would be over IMAGE_MAX_SIDE. The frames are read back from `folder`. */
bool flipbook_write(const char *path, const char *folder, unsigned frames, failure *why);

#endif
