/* What `run --out` keeps besides the trace: frames, their animation, and lanes. */
#ifndef CLI_RUN_OUTPUT_H
#define CLI_RUN_OUTPUT_H

#include "cli/options.h"
#include "formats/webp.h"

#define EVENTS_FILE "events.json"
enum { DEFAULT_FPS = 30 };

typedef struct {
    const options *given;
    webp_animation *animation; /* from the first frame on, if the build can make one */
    unsigned frames;
    uint32_t first_substep;
    bool warned; /* of what the frames cannot show */
} run_output;

bool run_output_check_usage(const options *given, failure *why);

/* Makes the folder, and clears it of an earlier run's. Without --out it takes no
 * frames. Release the result whether or not this succeeds. */
bool run_output_open(const options *given, run_output *result, failure *why);
void run_output_release(run_output *opened);

/* Both take the host's copy of the state. */
bool run_output_add_frame(run_output *opened, const world *source, failure *why);
bool run_output_finish(run_output *opened, const world *source, failure *why);

#endif
