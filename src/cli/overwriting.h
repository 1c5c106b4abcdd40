/* Keeps a run from writing over a file that it reads. */
#ifndef CLI_OVERWRITING_H
#define CLI_OVERWRITING_H

#include "cli/options.h"

/* Refuses a --save, --record or --out that would replace the scene's file, a file that the scene
 * names, or one of the others. Only --save may replace the snapshot that --resume opened. The
 * folders of the first two must exist, and it makes the third. */
bool check_no_overwriting(const options *given, const scene *loaded, failure *why);

#endif
