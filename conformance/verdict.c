#include "conformance/verdict.h"

#include <stdio.h>

const char *const status_names[STATUS_COUNT] = {"Pass", "QualityWarning", "NotSupported",
                                                "Fail", "Crash",          "Timeout"};

verdict judge_run(const world *expected, const world *actual, world_options options) {
    (void)options;
    if (world_hash(expected) == world_hash(actual))
        return (verdict){STATUS_PASS, "equal hashes"};
    return (verdict){STATUS_FAIL, "the hashes differ"};
}
