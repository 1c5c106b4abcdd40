/* Making, saving, restoring and destroying a world. */
#include "api/call.h"

#include <stdlib.h>

#define FIRST_OPTIONS_SIZE (offsetof(brs_options, set) + sizeof(const char *const *))

/* A caller built against an older header has fewer members, and a newer one more. */
static bool read_options(const brs_options *given, brs_options *options, failure *why) {
    *options = brs_default_options();
    if (!given)
        return true;
    if (given->size < FIRST_OPTIONS_SIZE)
        return FAIL(why, FAILURE_INPUT,
                    "the options' size is %zu; start from brs_default_options()", given->size);
    memcpy(options, given, given->size < sizeof *options ? given->size : sizeof *options);
    for (size_t i = sizeof *options; i < given->size; i++)
        if (((const char *)given)[i])
            return FAIL(why, FAILURE_INPUT,
                        "an option is set that Brisance " BRISANCE_VERSION " does not have");
    if (options->backend != BRS_BACKEND_REF && options->backend != BRS_BACKEND_VULKAN)
        return FAIL(why, FAILURE_INPUT,
                    "backend is %d; expected BRS_BACKEND_REF or BRS_BACKEND_VULKAN",
                    (int)options->backend);
    if (options->threads < 0 || options->threads > REF_MAX_THREADS)
        return FAIL(why, FAILURE_INPUT, "threads is %d; expected 0 to %d", options->threads,
                    REF_MAX_THREADS);
    return true;
}

/* Takes the scene, which is NULL after a failure. With `saved`, the state comes from there. */
static brs_world *start(scene *loaded, const brs_options *options, cursor *saved, const char *path,
                        failure *why) {
    brs_world *self = loaded ? allocate(1, sizeof *self, why) : NULL;
    if (!self) {
        scene_destroy(loaded);
        return NULL;
    }
    self->scene = loaded;
    if (options->vulkan)
        self->device = device_share(&options->vulkan->device);
    if (options->vulkan || options->backend == BRS_BACKEND_REF ||
        device_open(options->device, false, &self->device, why)) {
        const world_options chosen = {self->device.device, .ref.threads = options->threads};
        self->running = saved ? snapshot_take_world(saved, path, loaded, chosen, why)
                              : world_create(loaded, chosen, why);
    }
    /* As with `brisance run --steps 0`, a new world shows what is due at time 0. */
    if (self->running && api_listen(self, why) &&
        (saved || world_advance(self->running, 0, 0, why)))
        return self;
    brs_destroy(self);
    return NULL;
}

brs_world *brs_create(const char *name, const brs_options *given, brs_error *error) {
    api_call call = call_begin();
    const catalog stock = built_in_scenes();
    brs_options options;
    brs_world *self = NULL;
    if (GIVEN_AS(call, name, "scene") && read_options(given, &options, &call.why))
        self = start(scene_load_from(&stock, name, options.set, &call.why), &options, NULL, NULL,
                     &call.why);
    call_end(&call, self != NULL, error);
    return self;
}

brs_world *brs_create_from_text(const char *yaml, const brs_options *given, brs_error *error) {
    api_call call = call_begin();
    brs_options options;
    brs_world *self = NULL;
    if (GIVEN(call, yaml) && read_options(given, &options, &call.why))
        self = start(scene_parse(yaml, strlen(yaml), "text", options.set, &call.why), &options,
                     NULL, NULL, &call.why);
    call_end(&call, self != NULL, error);
    return self;
}

static brs_world *restore(const void *bytes, size_t size, const char *path,
                          const brs_options *given, failure *why) {
    brs_options options;
    cursor body;
    if (!read_options(given, &options, why) ||
        !archive_open(SNAPSHOT_FORMAT, bytes, size, path, &body, why))
        return NULL;
    if (options.set && *options.set) {
        failure_set(why, FAILURE_INPUT, "%s: a saved scene cannot be changed; leave `set` NULL",
                    path);
        return NULL;
    }
    return start(snapshot_take_scene(&body, path, why), &options, &body, path, why);
}

brs_world *brs_restore(const char *path, const brs_options *given, brs_error *error) {
    api_call call = call_begin();
    size_t size = 0;
    char *bytes =
        GIVEN(call, path) ? os_read_file(path, ARCHIVE_MAX_BYTES, &size, &call.why) : NULL;
    brs_world *self = bytes ? restore(bytes, size, path, given, &call.why) : NULL;
    free(bytes);
    call_end(&call, self != NULL, error);
    return self;
}

brs_world *brs_restore_bytes(const void *bytes, size_t size, const brs_options *given,
                             brs_error *error) {
    api_call call = call_begin();
    brs_world *self = GIVEN(call, bytes) ? restore(bytes, size, "bytes", given, &call.why) : NULL;
    call_end(&call, self != NULL, error);
    return self;
}

bool brs_save(brs_world *self, const char *path, brs_error *error) {
    api_call call = call_begin();
    return call_end(&call,
                    GIVEN_WORLD(call) && GIVEN(call, path) &&
                        snapshot_save(self->running, path, &call.why),
                    error);
}

void *brs_save_bytes(brs_world *self, size_t *size, brs_error *error) {
    api_call call = call_begin();
    char *bytes = GIVEN_WORLD(call) && GIVEN(call, size)
                      ? snapshot_make(self->running, size, &call.why)
                      : NULL;
    call_end(&call, bytes != NULL, error);
    return bytes;
}

bool brs_start_recording(brs_world *self, brs_error *error) {
    api_call call = call_begin();
    recording *started = GIVEN_WORLD(call) ? recording_start(self->running, &call.why) : NULL;
    if (started) {
        recording_destroy(self->recording);
        self->recording = started;
    }
    return call_end(&call, started != NULL, error);
}

bool brs_save_recording(brs_world *self, const char *path, brs_error *error) {
    api_call call = call_begin();
    const bool good =
        GIVEN_WORLD(call) && GIVEN(call, path) &&
        (self->recording ? recording_save(self->recording, path, &call.why)
                         : FAIL(&call.why, FAILURE_INPUT,
                                "nothing is recorded; call brs_start_recording first"));
    return call_end(&call, good, error);
}

void brs_destroy(brs_world *self) {
    if (!self)
        return;
    api_call call = call_begin();
    free(self->listener);
    recording_destroy(self->recording);
    world_destroy(self->running);
    device_close(&self->device);
    scene_destroy(self->scene);
    free(self);
    call_end(&call, true, NULL);
}
