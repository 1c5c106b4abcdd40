#include "formats/webp.h"

#include "core/os.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#ifdef WITH_WEBP
#include <webp/encode.h>
#include <webp/mux.h>

enum { EFFORT = 1 /* of libwebp's 0 to 6 */ };

struct webp_animation {
    WebPAnimEncoder *encoder; /* from the first frame on */
    WebPConfig config;
    int shown; /* ms: when the latest frame starts */
};

bool webp_is_available(void) {
    return true;
}

webp_animation *webp_start(int quality, failure *why) {
    WebPConfig config;
    if (!WebPConfigPreset(&config, WEBP_PRESET_PICTURE, (float)quality)) {
        failure_set(why, FAILURE_INTERNAL,
                    "libwebp is not the version that Brisance was built for");
        return NULL;
    }
    config.method = EFFORT;
    webp_animation *made = allocate(1, sizeof *made, why);
    if (made)
        *made = (webp_animation){.config = config, .shown = -1};
    return made;
}

void webp_destroy(webp_animation *animation) {
    if (animation)
        WebPAnimEncoderDelete(animation->encoder);
    free(animation);
}

/* libwebp goes on after some failed allocations, and writes other bytes. Only errno tells. */
static bool complain(const webp_animation *animation, failure *why) {
    if (errno == ENOMEM || !animation->encoder)
        return FAIL(why, FAILURE_MEMORY, "out of memory for the animation");
    return FAIL(why, FAILURE_FILE, "cannot encode the animation: %s",
                WebPAnimEncoderGetError(animation->encoder));
}

/* WebP counts milliseconds, and no frame may last none. */
static int next_time(webp_animation *animation, double seconds) {
    animation->shown = (int)fmin(fmax(round(seconds * 1000), animation->shown + 1.0), INT_MAX);
    return animation->shown;
}

bool webp_add(webp_animation *animation, const image *frame, double seconds, failure *why) {
    errno = 0;
    WebPAnimEncoderOptions options;
    if (!animation->encoder && WebPAnimEncoderOptionsInit(&options)) {
        /* Whole frames: patches of only what changed enough leave blocks behind in a slow fade. */
        options.kmax = 1;
        animation->encoder = WebPAnimEncoderNew(frame->width, frame->height, &options);
    }
    WebPPicture picture;
    if (!animation->encoder || !WebPPictureInit(&picture))
        return complain(animation, why);
    picture.width = frame->width;
    picture.height = frame->height;
    picture.use_argb = 1;
    const bool good =
        WebPPictureImportRGBA(&picture, frame->pixels, frame->width * IMAGE_CHANNELS) &&
        WebPAnimEncoderAdd(animation->encoder, &picture, next_time(animation, seconds),
                           &animation->config);
    WebPPictureFree(&picture);
    return (good && errno != ENOMEM) || complain(animation, why);
}

bool webp_finish(webp_animation *animation, double seconds, const char *path, failure *why) {
    errno = 0;
    WebPData file = {0};
    const bool whole =
        animation->encoder &&
        WebPAnimEncoderAdd(animation->encoder, NULL, next_time(animation, seconds), NULL) &&
        WebPAnimEncoderAssemble(animation->encoder, &file) && errno != ENOMEM;
    const bool good =
        whole ? os_write_file(path, file.bytes, file.size, why) : complain(animation, why);
    WebPDataClear(&file);
    return good;
}

#else

static bool refuse(failure *why) {
    return FAIL(why, FAILURE_UNSUPPORTED, "this build has no libwebp");
}

bool webp_is_available(void) {
    return false;
}

webp_animation *webp_start(int quality, failure *why) {
    (void)quality;
    refuse(why);
    return NULL;
}

void webp_destroy(webp_animation *animation) {
    (void)animation;
}

bool webp_add(webp_animation *animation, const image *frame, double seconds, failure *why) {
    (void)animation, (void)frame, (void)seconds;
    return refuse(why);
}

bool webp_finish(webp_animation *animation, double seconds, const char *path, failure *why) {
    (void)animation, (void)seconds, (void)path;
    return refuse(why);
}

#endif
