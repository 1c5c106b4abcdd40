#include "cli/commands.h"
#include "cli/difference.h"
#include "conformance/report.h"
#include "conformance/reproducer.h"
#include "core/hash.h"
#include "engine/recording.h"
#include "formats/cursor.h"

#include <stdlib.h>

enum { RESULT_VERSION = 1 };

static bool is_cut_short(const options *given) {
    return given->steps != NOT_GIVEN || given->save;
}

static json_t *replay_reproducer(const options *given, opened_device *opened, failure *why) {
    reproducer *loaded = reproducer_read(given->words[0], why);
    json_t *result = NULL;
    if (loaded && (given->backend == BACKEND_REF || given->math != NOT_GIVEN))
        failure_set(why, FAILURE_INPUT,
                    "%s: a reproducer holds its own shaders; leave out --backend ref and --math",
                    given->words[0]);
    else if (loaded && is_cut_short(given))
        failure_set(why, FAILURE_INPUT, "%s: a reproducer; --steps and --save are for a recording",
                    given->words[0]);
    else if (loaded && device_open(given->device, given->validate, opened, why))
        result = reproducer_replay(loaded, opened->device, why);
    reproducer_destroy(loaded);
    return result;
}

static json_t *describe(const scene *source, replay_outcome outcome) {
    if (!outcome.differs)
        return json_pack("{so ss so sn}", "name", json_text(source->name), "status",
                         status_names[outcome.stale ? STATUS_NOT_SUPPORTED : STATUS_PASS], "detail",
                         json_sprintf("%s; substeps: %u, from %u; commands: %u",
                                      outcome.stale
                                          ? "replayed, but its hashes are an earlier model's"
                                          : "as recorded",
                                      outcome.substeps, outcome.first, outcome.commands),
                         "divergence");
    const uint32_t substep = outcome.first + outcome.substeps - 1;
    return json_pack("{so ss so s{sI so so}}", "name", json_text(source->name), "status",
                     status_names[STATUS_FAIL], "detail",
                     json_sprintf("substep %u is the first that differs: expected hash " HASH_FORMAT
                                  ", got " HASH_FORMAT,
                                  substep, outcome.expected, outcome.actual),
                     "divergence", "substep", (json_int_t)substep, "expected",
                     json_sprintf(HASH_FORMAT, outcome.expected), "actual",
                     json_sprintf(HASH_FORMAT, outcome.actual));
}

static json_t *replay_recording(const options *given, opened_world *opened, failure *why) {
    const char *path = given->words[0];
    replay_outcome outcome;
    if (given->save && os_is_file(given->save)) {
        failure_set(why, FAILURE_INPUT, "%s: the file is there already; expected a new name",
                    given->save);
        return NULL;
    }
    if (!open_saved_world(given, RECORDING_FORMAT, path, opened, why) ||
        !recording_replay_some(&opened->rest, path, opened->world,
                               given->steps == NOT_GIVEN ? UINT32_MAX : (uint32_t)given->steps,
                               &outcome, why) ||
        !save_world(given, opened, why))
        return NULL;
    return describe(opened->scene, outcome);
}

static json_t *replay(const options *given, opened_world *opened, failure *why) {
    if (given->word_count != (given->diff ? 2 : 1) || (given->diff && is_cut_short(given))) {
        failure_set(why, FAILURE_INPUT, "usage: brisance replay FILE, or replay --diff FILE FILE");
        return NULL;
    }
    if (given->diff)
        return difference_of_files(given, opened, why);
    size_t size = 0;
    char *content = os_read_file(given->words[0], ARCHIVE_MAX_BYTES, &size, why);
    if (!content)
        return NULL;
    const bool is_recording = archive_is(RECORDING_FORMAT, content, size);
    const bool is_snapshot = archive_is(SNAPSHOT_FORMAT, content, size);
    const char *start = content + byte_order_mark_size(content, size);
    const bool is_json = start[strspn(start, " \t\r\n")] == '{';
    free(content);
    if (is_recording)
        return replay_recording(given, opened, why);
    if (is_json)
        return replay_reproducer(given, &opened->device, why);
    failure_set(why, FAILURE_INPUT, "%s: %s", given->words[0],
                is_snapshot
                    ? "a snapshot; `brisance run --resume` opens it"
                    : "neither a recording nor a reproducer, whose name ends in .repro.json");
    return NULL;
}

static exit_status exit_status_of(case_status judged) {
    if (judged == STATUS_NOT_SUPPORTED)
        return EXIT_NOTHING_CHECKED;
    return judged == STATUS_PASS ? EXIT_GOOD : EXIT_CHECK_FAILED;
}

exit_status command_replay(const options *given) {
    failure why;
    opened_world opened = {0};
    json_t *result = replay(given, &opened, &why);
    const json_t *device = opened.device.description;
    json_object_set_new(result, "format", json_string("brisance replay"));
    json_object_set_new(result, "version", json_integer(RESULT_VERSION));
    json_object_set_new(result, "device",
                        json_text(device ? json_text_at(device, "label") : "ref"));
    json_object_set_new(result, "driver", json_text(json_text_at(device, "driver")));
    if (result && given->json)
        print_json(result);
    else if (result)
        printf("%s %s on %s\n    %s\n", json_text_at(result, "status"),
               json_text_at(result, "name"), json_text_at(result, "device"),
               json_text_at(result, "detail"));
    const exit_status status = result ? exit_status_of(result_status(result)) : complain(&why);
    json_decref(result);
    close_world(&opened);
    return status;
}
