/* Sheets of a run's frames, as game engines play them: in rows from the top left. */
#ifndef RENDER_FLIPBOOK_H
#define RENDER_FLIPBOOK_H

#include "render/motion_field.h"

typedef struct {
    bool crop;   /* to the one rectangle that holds all that is not clear in any frame, and to the
                    rows in use */
    bool motion; /* a second sheet, from each frame's motion field, which is then removed */
} flipbook_options;

/* Writes the sheets and "flipbook.json" in `folder`, from which the frames are read back. A sheet
 * has as many rows as columns, the fewest that hold the frames, which shrink by a whole factor if
 * it would be over IMAGE_MAX_SIDE. */
bool flipbook_write(const char *folder, unsigned frames, flipbook_options options, failure *why);

/* Removes what an earlier run has left. */
bool flipbook_remove(const char *folder, failure *why);

#endif
