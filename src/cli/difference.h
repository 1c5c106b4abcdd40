/* `replay --diff`: where two machines' recordings or snapshots of one scene part. */
#ifndef CLI_DIFFERENCE_H
#define CLI_DIFFERENCE_H

#include "cli/opening.h"

/* Returns {name, status, detail, divergence}. It may open `on_device`, which the caller closes. */
json_t *difference_of_files(const options *given, opened_world *on_device, failure *why);

#endif
