#include "cli/options.h"

#include "bench/samples.h"
#include "conformance/generated.h"
#include "engine/backends.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum { FLAG, TEXT, TEXTS, NUMBER, CHOICE } option_type;

typedef struct {
    const char *name, *value;
    unsigned commands;
    option_type type;
    size_t offset;
    const char *help; /* NULL for one that only deqp-runner gives */
    long long min, max;
    const char *const *choices;
} option;

static const char *const backends[] = {"ref", "vulkan", NULL};

#define AT(member) offsetof(options, member)
#define ON_DEVICE (FOR_RUN | FOR_VIEW | FOR_CONFORM | FOR_REPLAY | FOR_BENCH)
#define STEPPING (FOR_RUN | FOR_CONFORM | FOR_BENCH)
#define ON_REF (STEPPING | FOR_VIEW | FOR_REPLAY | FOR_GOLDEN)
#define EVERY_COMMAND (~0u)

enum { OPTION_COLUMNS = 22, LONGEST_NAME = 31 };

static const option table[] = {
    {"--backend", "ref|vulkan", FOR_RUN | FOR_VIEW | FOR_REPLAY | FOR_BENCH, CHOICE, AT(backend),
     "where to run", .choices = backends},
    {"--steps", "N", FOR_RUN, NUMBER, AT(steps), "substeps to run, instead of the scene's duration",
     .max = SCENE_MAX_SUBSTEPS},
    {"--steps", "N", FOR_BENCH, NUMBER, AT(steps),
     "time the first N substeps (a window in mid-run)", 1, .max = SCENE_MAX_SUBSTEPS},
    {"--repeat", "N", FOR_BENCH, NUMBER, AT(repeat), "timed runs of each (9; as few as 3 if slow)",
     1, .max = MAX_REPETITIONS},
    {"--set", "KEY.PATH=VALUE", FOR_RUN | FOR_VIEW | FOR_BENCH, TEXTS, AT(set),
     .help = "change a key of the scene; may be repeated"},
    {"--save", "FILE", FOR_RUN | FOR_VIEW, TEXT, AT(save),
     .help = "keep the whole world as it is at the end"},
    {"--steps", "N", FOR_REPLAY, NUMBER, AT(steps),
     "of a recording, replay only that many substeps", .max = SCENE_MAX_SUBSTEPS},
    {"--save", "FILE", FOR_REPLAY, TEXT, AT(save),
     .help = "keep the world where its replay stops, in a new file"},
    {"--resume", "FILE", FOR_RUN | FOR_VIEW, TEXT, AT(resume),
     .help = "go on from a saved world; SCENE may then be left out"},
    {"--record", "FILE", FOR_RUN | FOR_VIEW, TEXT, AT(record),
     .help = "keep the start, every command and each substep's hash, for `replay`"},
    {"--fps", "N", FOR_RUN, NUMBER, AT(fps), "frames a simulated second, with --out (30)", 1,
     .max = 1000},
    {"--quality", "N", FOR_RUN, NUMBER, AT(quality), "of the animation, 0 to 100, with --out (80)",
     .max = 100},
    {"--npy", NULL, FOR_RUN, FLAG, AT(npy), .help = "with --out, also write each lane as it ends"},
    {"--steps", "N", FOR_VIEW, NUMBER, AT(steps), "pause at that substep",
     .max = SCENE_MAX_SUBSTEPS},
    {"--lane", "NAME", FOR_VIEW, TEXT, AT(lane), .help = "start with this lane's heat map"},
    {"--list", NULL, FOR_CONFORM | FOR_BENCH, FLAG, AT(list),
     .help = "name what would run, and stop"},
    {"--full", NULL, FOR_CONFORM, FLAG, AT(full),
     .help = "add the large and the slow scenes, and every form of each"},
    {"--strict", NULL, FOR_CONFORM, FLAG, AT(strict),
     .help = "allow no warning, unexpected pass or driver that does not load"},
    {"--hardware", NULL, FOR_CONFORM, FLAG, AT(hardware),
     .help = "check nothing, and exit with 3, without a hardware device"},
    {"--exclude", "GLOB", FOR_CONFORM, TEXTS, AT(exclude),
     .help = "leave these cases out; may be repeated"},
    {"--caselist", "FILE", FOR_CONFORM, TEXT, AT(caselist),
     .help = "only the cases that it names, one a line"},
    {"--timeout", "S", FOR_CONFORM, NUMBER, AT(timeout),
     "seconds without progress that make a hang (60)", 1, .max = 86400},
    {"--repeat", "N", FOR_CONFORM, NUMBER, AT(repeat),
     "run each case N times, to expose a flaky driver", 1, .max = 100000},
    {"--random", "N", FOR_CONFORM, NUMBER, AT(random),
     "check N fresh scenes, and save those that fail", 1, .max = 10000},
    {"--seed", "S", FOR_CONFORM, NUMBER, AT(seed),
     "of the form `rewritten`, and of the first fresh scene (1)", .max = INT32_MAX},
    {"--shard", "I/N", FOR_CONFORM, TEXT, AT(shard), .help = "run part I of N, counted from 1"},
    {"--uses", "STAGE", FOR_CONFORM, TEXT, AT(uses), .help = "only the cases that run this stage"},
    {"--fail-fast", NULL, FOR_CONFORM, FLAG, AT(fail_fast),
     .help = "stop at the first case that fails"},
    {"--waivers", "FILE", FOR_CONFORM, TEXT, AT(waivers),
     .help = "known failures: case, driver and reason"},
    {"--baseline", "FILE", FOR_CONFORM | FOR_BENCH, TEXT, AT(baseline),
     .help = "an earlier JSON report to compare with"},
    {"--dir", "DIR", FOR_GOLDEN | FOR_CONFORM, TEXT, AT(dir),
     .help = "the goldens of your own scenes"},
    {"--out", "DIR", STEPPING, TEXT, AT(out), .help = "write files here"},
    {"--json", NULL, STEPPING | FOR_DEVICES | FOR_SCENES | FOR_REPLAY, FLAG, AT(json),
     .help = "print one JSON object"},
    {"--device", "INDEX|NAME", ON_DEVICE, TEXT, AT(device),
     .help = "a device from `brisance devices`, or part of its name"},
    {"--icd", "FILE", ON_DEVICE | FOR_DEVICES, TEXT, AT(icd),
     .help = "use only the driver with this manifest"},
    {"--validate", NULL, ON_DEVICE, FLAG, AT(validate),
     .help = "fail on any breach of core or synchronization validation"},
    {"--math", "exact|native", ON_DEVICE, CHOICE, AT(math), "the shaders' arithmetic",
     .choices = math_names},
    {"--diff", NULL, FOR_REPLAY, FLAG, AT(diff),
     .help = "say where two recordings, or two snapshots, part"},
    {"--form", "NAME", FOR_CONFORM, TEXT, AT(form),
     .help = "only its cases: plain, tuned, generated, or one form's name"},
    {"--form", "plain|tuned|auto", FOR_RUN | FOR_BENCH | FOR_VIEW | FOR_GOLDEN, TEXT, AT(form),
     .help = "how to compute the same bits; or one tuning, by name"},
    {"--batch", "N", STEPPING | FOR_VIEW, NUMBER, AT(batch),
     "substeps a submit (as many as fit in 100 ms)", 1, .max = 4096},
    {"--threads", "N", ON_REF, NUMBER, AT(threads), "of ref (one a core)", 1,
     .max = REF_MAX_THREADS},
    {"--simd", "auto|off", ON_REF, CHOICE, AT(simd), "of ref; also baseline, avx2, avx512",
     .choices = simd_names},
    {DEQP_PREFIX "caselist-file", "FILE", FOR_CONFORM, TEXT, AT(deqp_caselist), .help = NULL},
    {DEQP_PREFIX "case", "NAMES", FOR_CONFORM, TEXT, AT(deqp_case), .help = NULL},
    {DEQP_PREFIX "log-filename", "FILE", FOR_CONFORM, TEXT, AT(deqp_log), .help = NULL},
    {"--help", NULL, EVERY_COMMAND, FLAG, AT(help), .help = "print this"},
};

static bool store_choice(const option *row, const char *value, long long *target, failure *why) {
    size_t count = 0;
    for (; row->choices[count]; count++)
        if (text_same_word(value, row->choices[count])) {
            *target = (long long)count;
            return true;
        }
    return FAIL(why, FAILURE_INPUT, "%s is \"%s\"; %s", row->name, value,
                text_advise(value, row->choices, count).words);
}

static void append(const char **list, const char *value) {
    while (*list)
        list++;
    *list = value;
}

static bool store(const option *row, const char *value, options *result, failure *why) {
    void *target = (char *)result + row->offset;
    double number = 0;
    switch (row->type) {
    case FLAG:
        *(bool *)target = true;
        return true;
    case TEXT:
        *(const char **)target = value;
        return true;
    case TEXTS:
        append(*(const char ***)target, value);
        return true;
    case CHOICE:
        return store_choice(row, value, target, why);
    case NUMBER:
        break;
    }
    if (!text_to_number(value, &number) || number != floor(number) || number < (double)row->min ||
        number > (double)row->max)
        return FAIL(why, FAILURE_INPUT, "%s is \"%s\"; expected a whole number from %lld to %lld",
                    row->name, value, row->min, row->max);
    *(long long *)target = (long long)number;
    return true;
}

static const option *find(command_bit wanted, const char *argument, failure *why) {
    char name[LONGEST_NAME + 1];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    const char *names[COUNT_OF(table)];
    size_t count = 0;
    for (const option *row = table; row < table + COUNT_OF(table); row++) {
        if (!(row->commands & wanted))
            continue;
        if (strcmp(row->name, name) == 0)
            return row;
        if (row->help)
            names[count++] = row->name;
    }
    failure_set(why, FAILURE_INPUT, "this command has no option %s; %s", name,
                text_advise(name, names, count).words);
    return NULL;
}

/* Moves `*at` on to the option's value, if that is the next argument. Another option never is. */
static bool take_option(command_bit wanted, int count, char **arguments, int *at, options *result,
                        failure *why) {
    const char *argument = strcmp(arguments[*at], "-h") == 0 ? "--help" : arguments[*at];
    const option *row = find(wanted, argument, why);
    if (!row) /* dEQP has many options, all of the form --deqp-name=value, that mean nothing here */
        return wanted == FOR_CONFORM && strncmp(argument, DEQP_PREFIX, strlen(DEQP_PREFIX)) == 0;
    const char *equals = strchr(argument, '='), *value = equals ? equals + 1 : "";
    if (row->type == FLAG)
        return equals ? FAIL(why, FAILURE_INPUT, "%s takes no value", row->name)
                      : store(row, value, result, why);
    if (!equals && *at + 1 < count && strncmp(arguments[*at + 1], "--", 2) != 0)
        value = arguments[++*at];
    return *value ? store(row, value, result, why)
                  : FAIL(why, FAILURE_INPUT, "%s needs a value: %s %s", row->name, row->name,
                         row->value);
}

bool options_parse(command_bit wanted, int count, char **arguments, options *result, failure *why) {
    *result = (options){.words = allocate((size_t)count + 1, sizeof(char *), why),
                        .set = allocate((size_t)count + 1, sizeof(char *), why),
                        .exclude = allocate((size_t)count + 1, sizeof(char *), why)};
    if (!result->words || !result->set || !result->exclude)
        return false;
    for (const option *row = table; row < table + COUNT_OF(table); row++)
        if (row->type == NUMBER || row->type == CHOICE)
            *(long long *)((char *)result + row->offset) = NOT_GIVEN;
    for (int i = 0; i < count; i++) {
        if (arguments[i][0] != '-')
            result->words[result->word_count++] = arguments[i];
        else if (!take_option(wanted, count, arguments, &i, result, why))
            return false;
    }
    return !result->form ||
           (wanted == FOR_CONFORM ? suite_form_check_name : form_check_name)(result->form, why);
}

void options_release(options *parsed) {
    free(parsed->words);
    free(parsed->set);
    free(parsed->exclude);
}

void options_print(command_bit wanted, FILE *out) {
    for (const option *row = table; row < table + COUNT_OF(table); row++)
        if ((row->commands & wanted) && row->help)
            fprintf(out, "  %s %-*s %s\n", row->name, OPTION_COLUMNS - (int)strlen(row->name),
                    row->value ? row->value : "", row->help);
}

world_options options_for_world(const options *parsed) {
    return (world_options){
        .math = (math_mode)given_or(parsed->math, MATH_EXACT),
        .ref = {.threads = (int)given_or(parsed->threads, 0),
                .simd = (simd_level)given_or(parsed->simd, SIMD_AUTO)},
        .batch = (uint32_t)given_or(parsed->batch, 0),
        .form = parsed->form ? parsed->form : "auto",
    };
}
