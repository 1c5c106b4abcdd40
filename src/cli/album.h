/* What `run --out` keeps besides the trace: frames, their animation, and lanes. */
#ifndef CLI_ALBUM_H
#define CLI_ALBUM_H

#include "cli/options.h"
#include "formats/webp.h"

#define EVENTS_FILE "events.json"
enum { DEFAULT_FPS = 30 };

typedef struct {
    const options *given;
    webp_animation *animation; /* from the first frame on, if the build can make one */
    unsigned frames;
    uint32_t first_substep;
} album;

bool album_check_usage(const options *given, failure *why);

/* Makes the folder, and clears it of an earlier run's. Without --out the album stays empty, and
 * takes no frames. Release the result whether or not this succeeds. */
bool album_open(const options *given, album *result, failure *why);
void album_release(album *opened);

/* Both take the host's copy of the state. */
bool album_add_frame(album *opened, const world *source, failure *why);
bool album_finish(album *opened, const world *source, failure *why);

#endif
