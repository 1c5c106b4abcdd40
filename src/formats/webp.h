/* Animated WebP files, where the build has libwebp. */
#ifndef FORMATS_WEBP_H
#define FORMATS_WEBP_H

#include "formats/png.h"

typedef struct webp_animation webp_animation;

bool webp_is_available(void);

/* `quality` is from 0 to 100. */
webp_animation *webp_start(int quality, failure *why);
void webp_destroy(webp_animation *animation);

/* Every frame has the first one's size, and shows from `seconds` on. */
bool webp_add(webp_animation *animation, const image *frame, double seconds, failure *why);

/* The last frame shows until `seconds`, and then it all plays again. */
bool webp_finish(webp_animation *animation, double seconds, const char *path, failure *why);

#endif
