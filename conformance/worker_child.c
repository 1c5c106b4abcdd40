/* The worker's side: holds the driver, and runs each case that it is sent. */
#include "conformance/worker.h"

#include "engine/devices.h"
#include "formats/json.h"

#include <stdlib.h>

#define PULSE_SECONDS 0.1

typedef struct {
    channel line;
    double last_pulse;
    gpu_instance *instance;
    gpu_device *devices[GPU_MAX_DEVICES];
    device_rounding rounding[GPU_MAX_DEVICES];
} server;

static void send_pulse(void *context, double share_done) {
    server *self = context;
    if (os_seconds() - self->last_pulse < PULSE_SECONDS)
        return;
    self->last_pulse = os_seconds();
    json_t *message = json_pack("{sf}", "progress", share_done);
    channel_send(&self->line, message);
    json_decref(message);
}

static int integer_at(const json_t *object, const char *name) {
    return (int)json_integer_value(json_object_get(object, name));
}

static bool load_drivers(server *self, const json_t *request, failure *why) {
    if (!self->instance)
        self->instance =
            gpu_instance_create(json_is_true(json_object_get(request, "validate")), why);
    return self->instance != NULL;
}

static bool attach_device(server *self, const json_t *request, check *current, failure *why) {
    const size_t index = (size_t)integer_at(current->result, "device_index");
    if (!load_drivers(self, request, why))
        return false;
    if (index >= gpu_device_count(self->instance))
        return FAIL(why, FAILURE_DEVICE, "the device is no longer listed");
    if (!self->devices[index])
        self->devices[index] = gpu_device_open(self->instance, index, why);
    current->options.device = self->devices[index];
    current->rounding = &self->rounding[index];
    return self->devices[index] != NULL;
}

static void note_failure(check *current, const failure *why) {
    const bool already_failed = current->status == STATUS_FAIL;
    current->status = STATUS_FAIL;
    if (why->code == FAILURE_UNSUPPORTED && !already_failed)
        current->status = STATUS_NOT_SUPPORTED;
    if (why->code == FAILURE_DEVICE_LOST)
        current->status = STATUS_CRASH;
    text_add(check_clause(current), "%s", why->message);
    if (why->code != FAILURE_UNSUPPORTED)
        json_object_set_new(current->result, "spoiled", json_true());
}

static json_t *run_case(server *self, const json_t *request) {
    const char *folder = json_string_value(json_object_get(request, "goldens"));
    const shelf goldens = folder ? goldens_in(folder) : stock_goldens();
    const check_kind kind = (check_kind)integer_at(request, "check");
    failure why;
    check current = {
        .options = {.ref = {integer_at(request, "threads"), (simd_level)integer_at(request, "simd"),
                            false},
                    .batch = (uint32_t)integer_at(request, "batch")},
        .maths = (unsigned)integer_at(request, "maths"),
        .goldens = &goldens,
        .sign = {send_pulse, self},
        .result = json_incref(json_object_get(request, "result")),
    };
    char *stem = text_format(&why, "%s/%s.device%d", json_text_at(request, "reproducers"),
                             json_text_at(current.result, "name"),
                             integer_at(current.result, "device_index"));
    scene *source =
        subject_load((subject_origin)integer_at(request, "origin"), json_text_at(request, "scene"),
                     json_text_at(request, "source"), &why);
    current.scene = source;
    current.reproducer_stem = stem;
    if (!source || (kind != CHECK_GOLDEN && !attach_device(self, request, &current, &why)) ||
        !check_run(&current, kind, &why))
        note_failure(&current, &why);
    json_object_set_new(current.result, "status", json_string(status_names[current.status]));
    json_object_set_new(current.result, "detail",
                        json_text(current.words.data ? current.words.data : ""));
    free(current.words.data);
    scene_destroy(source);
    free(stem);
    return current.result;
}

static json_t *list_devices(server *self, const json_t *request) {
    failure why;
    if (!load_drivers(self, request, &why))
        return json_pack("{so}", "detail", json_text(why.message));
    return json_pack("{so}", "devices", devices_list(self->instance));
}

void worker_serve(void) {
    os_end_with_parent();
    server self = {.line = {.stream = OS_PARENT_CHANNEL}};
    bool timed_out = false;
    for (json_t *request = NULL; (request = channel_receive(&self.line, -1, &timed_out));) {
        json_t *answer = json_object_get(request, "result") ? run_case(&self, request)
                                                            : list_devices(&self, request);
        channel_send(&self.line, answer);
        json_decref(answer);
        json_decref(request);
    }
    for (size_t i = 0; i < GPU_MAX_DEVICES; i++)
        gpu_device_close(self.devices[i]);
    gpu_instance_destroy(self.instance);
    free(self.line.pending.data);
}
