#include "conformance/verdict.h"

#include "conformance/check.h"
#include "conformance/rows.h"
#include "conformance/run_judge.h"

#include <stdio.h>
#include <stdlib.h>

const char *const status_names[STATUS_COUNT] = {"Pass", "QualityWarning", "NotSupported",
                                                "Fail", "Crash",          "Timeout"};

case_status status_named(const char *name) {
    for (case_status status = STATUS_PASS; status < STATUS_COUNT; status++)
        if (strcmp(name, status_names[status]) == 0)
            return status;
    return STATUS_FAIL;
}

verdict judge_run(const world *expected, const world *actual, world_options options) {
    if (world_hash(expected) == world_hash(actual))
        return (verdict){STATUS_PASS, "equal hashes"};
    verdict result = {STATUS_FAIL, "the hashes differ"};
    const bool native = options.device && options.math == MATH_NATIVE;
    device_rounding rounding = options.device ? ROUNDING_UNKNOWN : ROUNDING_SAME;
    failure why;
    const check probing = {
        .options = options, .plain_device = options.device, .rounding = &rounding};
    if (!native && (!check_rounding(&probing, &why) || rounding != ROUNDING_OTHER))
        return result;

    json_t *rows = judge_rows(expected, actual, options.ref, (heartbeat){0}, &why);
    if (!rows)
        return result;
    text words = {0};
    rows_describe(&words, rows);
    if (!rows_beyond(rows))
        result.status = native ? STATUS_PASS : STATUS_QUALITY_WARNING;
    snprintf(result.detail, sizeof result.detail, "%s%s", native ? "" : OTHER_ROUNDING_WORDS "; ",
             words.data ? words.data : "");
    free(words.data);
    json_decref(rows);
    return result;
}
