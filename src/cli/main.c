#include "cli/commands.h"
#include "conformance/worker.h"
#include "formats/json.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { USAGE_COLUMNS = 41 };

typedef struct {
    const char *name;
    const char *words; /* as they follow the name, with their space */
    const char *about;
    command_bit bit;
    size_t least_words, most_words;
    exit_status (*run)(const options *given);
} subcommand;

static const subcommand commands[] = {
    {"devices", "", "list the Vulkan devices", FOR_DEVICES, 0, 0, command_devices},
    {"scenes", "", "list the stock scenes", FOR_SCENES, 0, 0, command_scenes},
    {"run", " SCENE", "run a scene file or a stock scene", FOR_RUN, 0, 1, command_run},
    {"view", " SCENE", "play a scene in a window", FOR_VIEW, 0, 1, command_view},
    {"conform", " [GLOB|SCENE]...", "check a driver against the reference", FOR_CONFORM, 0,
     SIZE_MAX, command_conform},
    {"replay", " FILE [FILE]", "run a reproducer or recording; compare two", FOR_REPLAY, 1, 2,
     command_replay},
    {"golden", " check|diff|update [GLOB|SCENE]...", "compare or rewrite goldens", FOR_GOLDEN, 1,
     SIZE_MAX, command_golden},
    {"bench", " [GLOB|SCENE]...", "time the back ends, stage by stage", FOR_BENCH, 0, SIZE_MAX,
     command_bench},
};

exit_status complain(const failure *why) {
    fprintf(stderr, "brisance: %s\n", why->message);
    switch (why->code) {
    case FAILURE_INPUT:
    case FAILURE_FILE:
        return EXIT_BAD_INPUT;
    case FAILURE_NO_DEVICE:
    case FAILURE_UNSUPPORTED:
        return EXIT_NOTHING_CHECKED;
    default:
        return EXIT_CHECK_FAILED;
    }
}

void print_json(const json_t *value) {
    json_dumpf(value, stdout, JSON_STYLE);
    putchar('\n');
}

static void print_usage(FILE *out) {
    fputs("Brisance: explosion effects with the same bits on every CPU and Vulkan driver.\n\n",
          out);
    for (const subcommand *row = commands; row < commands + COUNT_OF(commands); row++)
        fprintf(out, "  brisance %s%-*s %s\n", row->name, USAGE_COLUMNS - (int)strlen(row->name),
                row->words, row->about);
    fputs("\n`brisance COMMAND --help` lists a command's options.\n"
          "Exit status: 0 all good, 1 a check failed, 2 bad usage or input, 3 nothing could be "
          "checked.\n",
          out);
}

/* The loader reads its list of drivers from the environment, which child processes inherit. */
static bool choose_driver(const char *manifest, failure *why) {
    if (!os_is_file(manifest))
        return FAIL(why, FAILURE_INPUT, "%s: no such file; --icd takes a driver's JSON manifest",
                    manifest);
    os_set_environment("VK_ICD_FILENAMES", manifest);
    os_set_environment("VK_DRIVER_FILES", manifest);
    return true;
}

static exit_status start(const subcommand *chosen, const options *given) {
    failure why;
    if (given->help) {
        printf("brisance %s%s: %s\n\n", chosen->name, chosen->words, chosen->about);
        options_print(chosen->bit, stdout);
        return EXIT_GOOD;
    }
    if (given->word_count < chosen->least_words || given->word_count > chosen->most_words) {
        failure_set(&why, FAILURE_INPUT, "usage: brisance %s%s [options]; --help lists them",
                    chosen->name, chosen->words);
        return complain(&why);
    }
    if (given->icd && !choose_driver(given->icd, &why))
        return complain(&why);
    return chosen->run(given);
}

static exit_status dispatch_command(int count, char **arguments) {
    failure why;
    const char *names[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        names[i] = commands[i].name;
        if (strcmp(names[i], arguments[0]) != 0)
            continue;
        options given;
        const exit_status status =
            options_parse(commands[i].bit, count - 1, arguments + 1, &given, &why)
                ? start(&commands[i], &given)
                : complain(&why);
        options_release(&given);
        return status;
    }
    failure_set(&why, FAILURE_INPUT, "unknown command \"%s\"; %s", arguments[0],
                text_advise(arguments[0], names, COUNT_OF(names)).words);
    return complain(&why);
}

/* Reports are built in hundreds of calls to jansson, and its parser survives no failed allocation.
 * Files are written whole or not at all, so it is safe to stop at any of them. */
static void *allocate_or_exit(size_t size) {
    failure why;
    void *memory = allocate(size, 1, &why);
    if (!memory)
        _Exit((int)complain(&why));
    return memory;
}

static bool is_from_deqp_runner(int count, char **arguments) {
    for (int i = 0; i < count; i++)
        if (strncmp(arguments[i], DEQP_PREFIX, strlen(DEQP_PREFIX)) == 0)
            return true;
    return false;
}

/* It need not say `conform`, and it takes any exit status but 0 and 1 for a crash. */
static exit_status serve_deqp_runner(int count, char **arguments) {
    if (strcmp(arguments[1], "conform") == 0)
        return dispatch_command(count - 1, arguments + 1) ? EXIT_CHECK_FAILED : EXIT_GOOD;
    arguments[0] = "conform";
    return dispatch_command(count, arguments) ? EXIT_CHECK_FAILED : EXIT_GOOD;
}

int main(int count, char **arguments) {
    json_set_alloc_funcs(allocate_or_exit, free);
    if (count < 2) {
        print_usage(stderr);
        return EXIT_BAD_INPUT;
    }
    const char *first = arguments[1];
    exit_status status = EXIT_GOOD;
    const bool wants_help =
        strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    if (wants_help && count > 2)
        status = dispatch_command(2, (char *[]){arguments[2], "--help"});
    else if (wants_help)
        print_usage(stdout);
    else if (strcmp(first, WORKER_COMMAND) == 0)
        worker_serve();
    else if (strcmp(first, "--version") == 0)
        puts("brisance " BRISANCE_VERSION);
    else if (is_from_deqp_runner(count, arguments))
        status = serve_deqp_runner(count, arguments);
    else
        status = dispatch_command(count - 1, arguments + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("brisance: cannot write to standard output\n", stderr);
        return EXIT_BAD_INPUT;
    }
    return (int)status;
}
