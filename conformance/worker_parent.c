/* Starts the worker, asks it things, and notices when it dies or hangs. */
#include "conformance/worker.h"

#include "engine/devices.h"
#include "formats/json.h"

#include <stdlib.h>

static bool start(worker *helper, failure *why) {
    if (helper->child.id)
        return true;
    char *program = os_own_path(why);
    const bool started =
        program && os_spawn((const char *[]){program, WORKER_COMMAND, NULL}, &helper->child, why);
    free(program);
    helper->line = (channel){.stream = helper->child.channel};
    return started;
}

static int reap(worker *helper, double patience) {
    free(helper->line.pending.data);
    helper->line = (channel){0};
    return os_reap(&helper->child, patience);
}

static void describe_end(int status, failure *why) {
    if (status < 0)
        failure_set(why, FAILURE_DEVICE, "the process was ended by signal %d (%s)", -status,
                    os_signal_name(-status));
    else
        failure_set(why, FAILURE_DEVICE, "the process exited with status %d", status);
}

bool worker_stop(worker *helper, failure *why) {
    const int status = helper->child.id ? reap(helper, helper->settings.timeout) : 0;
    if (status != 0)
        describe_end(status, why);
    return status == 0;
}

/* Takes the request. With no answer the child is gone, and `mishap` and `why` say how. */
static json_t *ask(worker *helper, json_t *request, pulse sign, case_status *mishap, failure *why) {
    json_object_set_new(request, "validate", json_boolean(helper->settings.validate));
    channel_send(&helper->line, request);
    json_decref(request);
    bool timed_out = false;
    for (json_t *message = NULL;
         (message = channel_receive(&helper->line, helper->settings.timeout, &timed_out));) {
        if (!json_object_get(message, "progress"))
            return message;
        pulse_beat(sign, json_figure_at(message, "progress"), 1);
        json_decref(message);
    }
    describe_end(reap(helper, timed_out ? 0 : helper->settings.timeout), why);
    if (timed_out)
        failure_set(why, FAILURE_DEVICE, "no progress for %g s", helper->settings.timeout);
    *mishap = timed_out ? STATUS_TIMEOUT : STATUS_CRASH;
    return NULL;
}

json_t *worker_list_devices(worker *helper, failure *why) {
    if (!start(helper, why))
        return NULL;
    case_status mishap = STATUS_PASS;
    failure cause;
    json_t *answer = ask(helper, json_object(), (pulse){0}, &mishap, &cause);
    json_t *devices = json_incref(json_object_get(answer, "devices"));
    if (!answer)
        failure_set(why, FAILURE_NO_DEVICE, "while the drivers listed their devices, %s",
                    cause.message);
    else if (!devices)
        failure_set(why, FAILURE_NO_DEVICE, "%s", json_text_at(answer, "detail"));
    json_decref(answer);
    return devices;
}

json_t *case_result(const test_case *wanted, const json_t *device, case_status status,
                    const char *detail) {
    json_t *result =
        json_pack("{so sO? sO? sO? ss so sn sn}", "name", json_text(wanted->name), "device",
                  json_object_get(device, "label"), "driver", json_object_get(device, "driver"),
                  "device_index", json_object_get(device, "index"), "status", status_names[status],
                  "detail", json_text(detail), "divergence", "reproducer");
    if (wanted->kind == CHECK_GOLDEN)
        json_object_set_new(result, "device", json_string("ref"));
    return result;
}

static json_t *request_for(const worker_settings *settings, const test_case *wanted,
                           const json_t *device) {
    const world_options *options = &settings->options;
    return json_pack(
        "{so si si so so sI si si si so so}", "result",
        case_result(wanted, device, STATUS_PASS, ""), "check", (int)wanted->kind, "origin",
        (int)wanted->subject->origin, "scene", json_text(wanted->subject->name), "source",
        channel_pack_bytes(wanted->subject->source), "batch", (json_int_t)options->batch, "threads",
        options->ref.threads, "simd", (int)options->ref.simd, "maths", (int)settings->maths,
        "reproducers", channel_pack_bytes(settings->reproducer_folder), "goldens",
        channel_pack_bytes(settings->golden_folder ? settings->golden_folder : ""));
}

json_t *worker_run_case(worker *helper, const test_case *wanted, const json_t *device, pulse sign,
                        failure *why) {
    if (!start(helper, why))
        return NULL;
    case_status mishap = STATUS_PASS;
    failure cause;
    json_t *answer =
        ask(helper, request_for(&helper->settings, wanted, device), sign, &mishap, &cause);
    if (!answer)
        return case_result(wanted, device, mishap, cause.message);
    /* After a failed call the driver's state is anyone's guess: the next case gets a new one. */
    if (json_object_del(answer, "spoiled") == 0)
        reap(helper, 0);
    return answer;
}
