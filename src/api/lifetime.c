/* Making, saving, restoring and destroying a world. */
#include "api/call.h"
#include "api/draft.h"
#include "engine/checkpoint.h"

#include <stdlib.h>

#define FIRST_OPTIONS_SIZE (offsetof(brs_options, set) + sizeof(const char *const *))

brs_options brs_default_options(void) {
    return (brs_options){.size = sizeof(brs_options), .backend = BRS_BACKEND_REF};
}

brs_host_options brs_default_host_options(void) {
    return (brs_host_options){.options = {.size = sizeof(brs_host_options)}};
}

static bool check_host(const brs_host_options *host, failure *why) {
    if (!host->allocator.allocate != !host->allocator.release)
        return FAIL(why, FAILURE_INPUT, "an allocator needs both `allocate` and `release`");
    return !host->jobs.enqueue == !host->jobs.finish ||
           FAIL(why, FAILURE_INPUT, "a job system needs both `enqueue` and `finish`");
}

/* A caller built against an older header has fewer members, and a newer one more. */
static bool read_options(const brs_options *given, brs_host_options *host, failure *why) {
    *host = brs_default_host_options();
    const brs_options *options = &host->options;
    if (!given)
        return true;
    if (given->size < FIRST_OPTIONS_SIZE)
        return FAIL(why, FAILURE_INPUT,
                    "the options' size is %zu; start from brs_default_options()", given->size);
    const size_t plain = given->size < sizeof *given ? FIRST_OPTIONS_SIZE : sizeof *given;
    const size_t known = given->size < sizeof *host ? plain : sizeof *host;
    memcpy(host, given, known);
    for (size_t i = known; i < given->size; i++)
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
    return check_host(host, why);
}

/* It leaves the world's heap, which the thread must be in. */
static void destroy(brs_world *self) {
    heap *own = self->heap;
    api_end_rollback(self);
    free(self->draft);
    free(self->listener);
    recording_destroy(self->recording);
    world_destroy(self->running);
    device_close(&self->device);
    scene_destroy(self->scene);
    free(self);
    heap_enter(NULL);
    heap_destroy(own);
}

/* An empty world, whose heap the thread is then in. */
static brs_world *begin_world(const brs_options *given, brs_host_options *options, failure *why) {
    if (!read_options(given, options, why))
        return NULL;
    const brs_allocator *source = &options->allocator;
    heap *own = heap_create((heap_source){source->allocate, source->release, source->context}, why);
    if (!own)
        return NULL;
    heap_enter(own);
    brs_world *self = allocate(1, sizeof *self, why);
    if (self) {
        self->heap = own;
        return self;
    }
    heap_enter(NULL);
    heap_destroy(own);
    return NULL;
}

static bool start(brs_world *self, const brs_host_options *host, cursor *saved, const char *path,
                  failure *why) {
    const brs_options *options = &host->options;
    if (options->vulkan)
        self->device = device_share(&options->vulkan->device);
    else if (options->backend == BRS_BACKEND_VULKAN &&
             !device_open(options->device, false, &self->device, why))
        return false;
    const world_options chosen = {
        self->device.device,
        .ref = {.threads = options->threads,
                .jobs = {host->jobs.enqueue, host->jobs.finish, host->jobs.context}},
        .form = "auto"};
    self->running = saved ? snapshot_take_world(saved, path, self->scene, chosen, why)
                          : world_create(self->scene, chosen, why);
    self->draft = self->running ? allocate(1, sizeof *self->draft, why) : NULL;
    if (!self->draft || !api_listen(self, why))
        return false;
    self->host_lanes = checkpoint_host_lanes(&self->running->plan);
    /* As with `brisance run --steps 0`, a new world shows what is due at time 0. */
    return heap_start_recycling(self->heap, why) &&
           (saved || world_advance(self->running, 0, 0, why));
}

/* Destroys it if anything has failed, such as the loading of its scene. With `saved`, the state
 * comes from there. */
static brs_world *finish_world(brs_world *self, const brs_host_options *options, cursor *saved,
                               const char *path, failure *why) {
    if (!self || (self->scene && start(self, options, saved, path, why)))
        return self;
    destroy(self);
    return NULL;
}

brs_world *brs_create(const char *name, const brs_options *given, brs_error *error) {
    api_call call = call_begin();
    const catalog stock = built_in_scenes();
    brs_host_options host;
    brs_world *self = GIVEN_AS(call, name, "scene") ? begin_world(given, &host, &call.why) : NULL;
    if (self)
        self->scene = scene_load_from(&stock, name, host.options.set, &call.why);
    self = finish_world(self, &host, NULL, NULL, &call.why);
    call_end(&call, self != NULL, error);
    return self;
}

brs_world *brs_create_from_text(const char *yaml, const brs_options *given, brs_error *error) {
    api_call call = call_begin();
    brs_host_options host;
    brs_world *self = GIVEN(call, yaml) ? begin_world(given, &host, &call.why) : NULL;
    if (self)
        self->scene = scene_parse(yaml, strlen(yaml), "text", host.options.set, &call.why);
    self = finish_world(self, &host, NULL, NULL, &call.why);
    call_end(&call, self != NULL, error);
    return self;
}

static brs_world *restore(const void *bytes, size_t size, const char *path,
                          const brs_options *given, failure *why) {
    brs_host_options host;
    cursor body;
    brs_world *self = begin_world(given, &host, why);
    if (self && archive_open(SNAPSHOT_FORMAT, bytes, size, path, &body, why)) {
        if (host.options.set && *host.options.set)
            failure_set(why, FAILURE_INPUT, "%s: a saved scene cannot be changed; leave `set` NULL",
                        path);
        else
            self->scene = snapshot_take_scene(&body, path, why);
    }
    return finish_world(self, &host, &body, path, why);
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
    bytes = api_hand_out(bytes, bytes ? *size : 0, &call.why);
    call_end(&call, bytes != NULL, error);
    return bytes;
}

bool brs_start_recording(brs_world *self, brs_error *error) {
    api_call call = call_begin();
    recording *started = GIVEN_WORLD(call) ? recording_start(self->running, &call.why) : NULL;
    if (started) {
        recording_destroy(self->recording);
        self->recording = started;
        self->recordings++;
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
    heap_enter(self->heap);
    destroy(self);
    call_end(&call, true, NULL);
}
