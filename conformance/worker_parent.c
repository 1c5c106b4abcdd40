/* Starts the worker, asks it things, and notices when it dies or hangs. */
#include "conformance/worker.h"

#include "conformance/mishap.h"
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

json_t *activity_json(activity told) {
    return json_pack("[iiIIIII]", (int)told.kind, (int)told.math, (json_int_t)told.stage,
                     (json_int_t)told.substeps.first, (json_int_t)told.substeps.length,
                     (json_int_t)told.begin, (json_int_t)told.end);
}

static uint32_t word_at(const json_t *array, size_t index) {
    return (uint32_t)json_integer_value(json_array_get(array, index));
}

activity activity_from(const json_t *message) {
    return (activity){(activity_kind)word_at(message, 0),
                      (math_mode)word_at(message, 1),
                      word_at(message, 2),
                      {word_at(message, 3), word_at(message, 4)},
                      word_at(message, 5),
                      word_at(message, 6)};
}

/* Takes the request. With no answer the child is gone, and `ending` and `why` say how. */
static json_t *ask(worker *helper, json_t *request, heartbeat sign, case_status *ending,
                   failure *why) {
    json_object_set_new(request, "validate", json_boolean(helper->settings.validate));
    channel_send(&helper->line, request);
    json_decref(request);
    bool timed_out = false;
    helper->last = (activity){0};
    for (json_t *message = NULL;
         (message = channel_receive(&helper->line, helper->settings.timeout, &timed_out));) {
        if (json_object_get(message, "activity"))
            helper->last = activity_from(json_object_get(message, "activity"));
        else if (json_object_get(message, "progress"))
            heartbeat_send(sign, json_figure_at(message, "progress"), 1);
        else
            return message;
        json_decref(message);
    }
    describe_end(reap(helper, timed_out ? 0 : helper->settings.timeout), why);
    if (timed_out)
        failure_set(why, FAILURE_DEVICE, "no progress for %g s", helper->settings.timeout);
    *ending = timed_out ? STATUS_TIMEOUT : STATUS_CRASH;
    return NULL;
}

json_t *worker_list_devices(worker *helper, failure *why) {
    if (!start(helper, why))
        return NULL;
    case_status ending = STATUS_PASS;
    failure cause;
    json_t *answer = ask(helper, json_object(), (heartbeat){0}, &ending, &cause);
    if (json_object_get(answer, "devices"))
        return answer;
    if (answer)
        failure_set(why, FAILURE_NO_DEVICE, "%s", json_text_at(answer, "detail"));
    else
        failure_set(why, FAILURE_NO_DEVICE, "while the drivers listed their devices, %s",
                    cause.message);
    json_decref(answer);
    return NULL;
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
                           const json_t *device, const char *stem) {
    const world_options *options = &settings->options;
    return json_pack(
        "{so si si so so sI si si si so so ss ss? sI}", "result",
        case_result(wanted, device, STATUS_PASS, ""), "check", (int)wanted->kind, "origin",
        (int)wanted->subject->origin, "scene", json_text(wanted->subject->name), "source",
        channel_pack_bytes(wanted->subject->source), "batch", (json_int_t)options->batch, "threads",
        options->ref.threads, "simd", (int)options->ref.simd, "maths", (int)settings->maths, "stem",
        channel_pack_bytes(stem), "goldens",
        channel_pack_bytes(settings->golden_folder ? settings->golden_folder : ""), "form",
        options->form ? options->form : "tuned", "generated",
        wanted->generated ? wanted->generated->name : NULL, "seed", (json_int_t)settings->seed);
}

/* Takes the request. Unless `*finished`, `helper->last` says what the driver did not get through.
 */
static json_t *attempt(worker *helper, json_t *request, heartbeat sign, bool *finished,
                       failure *why) {
    json_t *unanswered = json_copy(json_object_get(request, "result"));
    if (!start(helper, why)) {
        json_decref(request);
        json_decref(unanswered);
        return NULL;
    }
    case_status ending = STATUS_PASS;
    failure cause;
    json_t *answer = ask(helper, request, sign, &ending, &cause);
    *finished = answer && json_object_del(answer, "spoiled") != 0;
    if (!answer) {
        json_object_set_new(unanswered, "status", json_string(status_names[ending]));
        json_object_set_new(unanswered, "detail", json_text(cause.message));
        return unanswered;
    }
    /* After a failed call the driver's state is anyone's guess: the next case gets a new one. */
    if (!*finished)
        reap(helper, 0);
    json_decref(unanswered);
    return answer;
}

/* A submit holds many dispatches. A new child runs them again, to find the one. */
static activity narrowed(worker *helper, json_t *request, heartbeat sign) {
    const activity submit = helper->last;
    json_object_set_new(request, "retrace", activity_json(submit));
    bool finished = true;
    failure ignored;
    json_decref(attempt(helper, request, sign, &finished, &ignored));
    return !finished && helper->last.kind == ACTIVITY_TASKS ? helper->last : submit;
}

json_t *worker_run_case(worker *helper, const test_case *wanted, const json_t *device,
                        heartbeat sign, failure *why) {
    const worker_settings *settings = &helper->settings;
    char *stem = text_format(why, "%s/%s.device%zu", settings->reproducer_folder, wanted->name,
                             device_index(device));
    bool finished = true;
    json_t *result =
        stem ? attempt(helper, request_for(settings, wanted, device, stem), sign, &finished, why)
             : NULL;
    if (!finished && helper->last.kind != ACTIVITY_NONE) {
        const activity blamed =
            helper->last.kind == ACTIVITY_SUBMIT
                ? narrowed(helper, request_for(settings, wanted, device, stem), sign)
                : helper->last;
        mishap_record(&(mishap){blamed,
                                wanted->subject->scene,
                                settings->options.ref,
                                json_is_true(json_object_get(device, "rounding_mode_rte")),
                                stem,
                                {wanted->generated, settings->seed}},
                      result);
    }
    free(stem);
    return result;
}
