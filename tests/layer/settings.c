#include "settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GAVE_UP_STATUS = 125 };

static const char *const fault_names[] = {
    [FAULT_NONE] = "none",
    [FAULT_SWAP] = "swap",
    [FAULT_NUDGE] = "nudge",
    [FAULT_REPLACE] = "replace",
    [FAULT_ROUND_TO_ZERO] = "round_to_zero",
    [FAULT_IGNORE_RTE] = "ignore_rte",
    [FAULT_BUG] = "bug",
    [FAULT_WRONG_RESULT] = "wrong_result",
    [FAULT_WRONG_BRANCH] = "wrong_branch",
    [FAULT_LOSE_STORE] = "lose_store",
    [FAULT_COMPILER_CRASH] = "compiler_crash",
    [FAULT_COMPILER_HANG] = "compiler_hang",
    [FAULT_COMPILER_ERROR] = "compiler_error",
    [FAULT_DROP] = "drop",
    [FAULT_CRASH] = "crash",
    [FAULT_HANG] = "hang",
    [FAULT_LOSE_DEVICE] = "lose_device",
    [FAULT_NO_MEMORY] = "no_memory",
    [FAULT_FEW_BUFFERS] = "few_buffers",
    [FAULT_NO_TIMESTAMPS] = "no_timestamps",
    [FAULT_NO_FEATURES] = "no_features",
    [FAULT_SHORT_RANGE] = "short_range",
};

static const char *const habit_names[HABIT_COUNT] = {"fuse", "edges", "flush", "round_everywhere"};

void give_up(const char *subject, const char *cause) {
    fprintf(stderr, "bad_driver: %s: %s\n", subject, cause);
    _Exit(GAVE_UP_STATUS);
}

static fault fault_named(const char *name) {
    for (size_t i = 0; i < sizeof fault_names / sizeof *fault_names; i++)
        if (strcmp(fault_names[i], name) == 0)
            return (fault)i;
    give_up(name, "no such fault; see tests/layer/settings.h");
}

static void take_word(settings *target, const char *word) {
    for (size_t i = 0; i < HABIT_COUNT; i++)
        if (strcmp(habit_names[i], word) == 0) {
            target->habits[i] = true;
            return;
        }
    target->fault = fault_named(word);
}

static double number_in(const char *value) {
    char *end = NULL;
    const double number = strtod(value, &end);
    if (end == value || *end)
        give_up(value, "not a number");
    return number;
}

static void assign(settings *target, const char *name, const char *value) {
    if (strcmp(name, "stage") == 0)
        snprintf(target->stage, SETTING_SIZE, "%s", value);
    else if (strcmp(name, "file") == 0)
        snprintf(target->file, SETTING_SIZE, "%s", value);
    else if (strcmp(name, "name") == 0)
        snprintf(target->name, SETTING_SIZE, "%s", value);
    else if (strcmp(name, "tally") == 0)
        snprintf(target->tally, SETTING_SIZE, "%s", value);
    else if (strcmp(name, "index") == 0)
        target->index = number_in(value);
    else if (strcmp(name, "value") == 0)
        target->value = number_in(value);
    else if (strcmp(name, "after") == 0)
        target->after = number_in(value);
    else
        give_up(name, "no such setting; see tests/layer/settings.h");
}

settings settings_read(void) {
    const char *given = getenv("BAD_DRIVER");
    char words[SETTING_SIZE], *rest = NULL;
    if (!given || strlen(given) >= sizeof words)
        give_up("BAD_DRIVER", "not set, or too long");
    snprintf(words, sizeof words, "%s", given);
    settings result = {.fault = FAULT_NONE};
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        char *equals = strchr(word, '=');
        if (equals) {
            *equals = '\0';
            assign(&result, word, equals + 1);
        } else {
            take_word(&result, word);
        }
    }
    return result;
}

bool settings_name_stage(const settings *chosen, const char *entry_point) {
    return !chosen->stage[0] || strcmp(chosen->stage, entry_point) == 0;
}
