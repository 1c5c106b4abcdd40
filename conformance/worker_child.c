/* The worker's side: holds the driver, and runs each case that it is sent. */
#include "conformance/worker.h"

#include "engine/devices.h"
#include "engine/shaders.h"
#include "formats/json.h"

#include <stdlib.h>

#define HEARTBEAT_SECONDS 0.1

typedef struct {
    channel line;
    double last_heartbeat;
    gpu_instance *instance;
    gpu_device *devices[GPU_MAX_DEVICES][GPU_BINDING_COUNT];
    device_rounding rounding[GPU_MAX_DEVICES];
} server;

static void send_heartbeat(void *context, double share_done) {
    server *self = context;
    if (os_seconds() - self->last_heartbeat < HEARTBEAT_SECONDS)
        return;
    self->last_heartbeat = os_seconds();
    json_t *message = json_pack("{sf}", "progress", share_done);
    channel_send(&self->line, message);
    json_decref(message);
}

static void send_activity(void *context, activity next) {
    json_t *message = json_pack("{so}", "activity", activity_json(next));
    channel_send(&((server *)context)->line, message);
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
    gpu_device **opened = self->devices[index];
    const gpu_binding binding = form_binding(current->form);
    if (!opened[GPU_BIND_PLAIN])
        opened[GPU_BIND_PLAIN] = gpu_device_open(self->instance, index, why);
    if (opened[GPU_BIND_PLAIN] && !opened[binding])
        opened[binding] = gpu_device_reopen(opened[GPU_BIND_PLAIN], binding, why);
    current->options.device = opened[binding];
    current->plain_device = opened[GPU_BIND_PLAIN];
    current->rounding = &self->rounding[index];
    return opened[binding] != NULL;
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

static bool load_subject(const json_t *request, scene **loaded, const stage **compiled,
                         failure *why) {
    const subject_origin origin = (subject_origin)integer_at(request, "origin");
    char *source = channel_unpack_bytes(json_object_get(request, "source"), why);
    if (source && origin == SUBJECT_STAGE)
        *compiled = shader_stage_at(shader_stage_index(source));
    else if (source)
        *loaded = subject_load(origin, json_text_at(request, "scene"), source, why);
    free(source);
    return *loaded || *compiled;
}

static bool find_goldens(const json_t *request, catalog *goldens, failure *why) {
    char *folder = channel_unpack_bytes(json_object_get(request, "goldens"), why);
    if (!folder)
        return false;
    *goldens = goldens_or_stock(*folder ? folder : NULL);
    free(folder);
    return true;
}

static json_t *run_case(server *self, const json_t *request) {
    const check_kind kind = (check_kind)integer_at(request, "check");
    failure why;
    catalog goldens;
    char *stem = channel_unpack_bytes(json_object_get(request, "stem"), &why);
    scene *source = NULL;
    const stage *compiled = NULL;
    const bool loaded = stem && find_goldens(request, &goldens, &why) &&
                        load_subject(request, &source, &compiled, &why);
    const json_t *retraced = json_object_get(request, "retrace");
    check current = {
        .scene = source,
        .stage = compiled,
        .options = {.ref = {.threads = integer_at(request, "threads"),
                            .simd = (simd_level)integer_at(request, "simd")},
                    .batch = (uint32_t)integer_at(request, "batch"),
                    .form = kind == CHECK_FORM ? json_text_at(request, "form") : NULL},
        .form = {generated_form_named(json_text_at(request, "generated")),
                 (uint32_t)integer_at(request, "seed")},
        .maths = (unsigned)integer_at(request, "maths"),
        .goldens = &goldens,
        .reproducer_stem = stem,
        .sign = {send_heartbeat, self},
        .on_activity = {send_activity, self},
        .result = json_incref(json_object_get(request, "result")),
    };
    embedded_file *shaders = current.form.generated ? generated_shaders(current.form, &why) : NULL;
    current.options.shaders = shaders;
    if (!loaded || (current.form.generated && !shaders) ||
        (kind != CHECK_GOLDEN && !attach_device(self, request, &current, &why)) ||
        !(retraced ? check_retrace(&current, activity_from(retraced), &why)
                   : check_run(&current, kind, &why)))
        note_failure(&current, &why);
    json_object_set_new(current.result, "status", json_string(status_names[current.status]));
    json_object_set_new(current.result, "detail",
                        json_text(current.words.data ? current.words.data : ""));
    free(current.words.data);
    generated_shaders_free(shaders);
    scene_destroy(source);
    free(stem);
    return current.result;
}

static json_t *list_devices(server *self, const json_t *request) {
    failure why;
    if (!load_drivers(self, request, &why))
        return json_pack("{so}", "detail", json_text(why.message));
    return json_pack("{so so}", "devices", devices_list(self->instance), "loader",
                     json_text(gpu_loader_complaint(self->instance)));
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
        for (gpu_binding binding = 0; binding < GPU_BINDING_COUNT; binding++)
            gpu_device_close(self.devices[i][binding]);
    gpu_instance_destroy(self.instance);
    free(self.line.pending.data);
}
