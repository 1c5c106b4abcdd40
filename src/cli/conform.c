#include "cli/commands.h"
#include "cli/progress.h"
#include "conformance/report.h"
#include "conformance/suite.h"
#include "conformance/waivers.h"

#include <stdlib.h>

#define DEFAULT_FOLDER "brisance-report" /* made only if there is a reproducer to write */
enum { DEFAULT_TIMEOUT = 60 };

static bool read_shard(const char *given, case_filter *filter, failure *why) {
    char *slash = NULL, *end = NULL;
    const unsigned long part = strtoul(given, &slash, 10),
                        parts = *slash == '/' ? strtoul(slash + 1, &end, 10) : 0;
    if (!end || *end || part < 1 || part > parts || parts > UINT16_MAX)
        return FAIL(why, FAILURE_INPUT,
                    "--shard is \"%s\"; expected I/N with I from 1 to N, such as 2/4", given);
    filter->shard = (uint32_t)part - 1;
    filter->shards = (uint32_t)parts;
    return true;
}

static unsigned maths_of(const options *given) {
    return given->math == NOT_GIVEN ? BOTH_MATHS : 1u << given->math;
}

static bool select_cases(const options *given, case_list *cases, failure *why) {
    case_filter filter = {given->words,
                          given->dir,
                          given->uses,
                          maths_of(given),
                          given->full,
                          .random_count = (uint32_t)given_or(given->random, 0),
                          .random_seed = (uint32_t)given_or(given->seed, 1)};
    if (given->seed != NOT_GIVEN && given->random == NOT_GIVEN)
        return FAIL(why, FAILURE_INPUT, "--seed goes with --random N");
    return (!given->shard || read_shard(given->shard, &filter, why)) &&
           cases_select(&filter, cases, why);
}

static void list_cases(const case_list *cases, bool as_json) {
    json_t *names = json_array(), *listing = json_pack("{so}", "cases", names);
    for (size_t i = 0; i < cases->count; i++) {
        json_array_append_new(names, json_pack("{so}", "name", json_text(cases->items[i].name)));
        if (!as_json)
            puts(cases->items[i].name);
    }
    if (as_json)
        print_json(listing);
    json_decref(listing);
}

static void show_progress(const char *name, size_t index, size_t total, double share_done) {
    progress_show("[%zu/%zu] %s %.0f%%", index + 1, total, name, 100 * share_done);
}

static json_t *run_suite(const options *given, const case_list *cases, json_t *waivers,
                         failure *why) {
    const shelf scenes = stock_scenes(), goldens = goldens_or_stock(given->dir);
    if (!given->json) {
        printf("stock scenes from %s; goldens from %s\n", shelf_describe(&scenes),
               shelf_describe(&goldens));
        fflush(stdout);
    }
    const suite_settings settings = {
        .worker = {options_for_world(given), maths_of(given), given->validate, given->dir,
                   given->out ? given->out : DEFAULT_FOLDER,
                   (double)given_or(given->timeout, DEFAULT_TIMEOUT)},
        .device = given->device,
        .repeats = (uint32_t)given_or(given->repeat, 1),
        .strict = given->strict,
        .fail_fast = given->fail_fast,
        .waivers = waivers,
        .on_progress = show_progress,
    };
    json_t *report = suite_run(cases, &settings, why);
    progress_clear();
    json_object_set_new(report, "stock_from", json_string(*scenes.folder ? "checkout" : "binary"));
    return report;
}

static exit_status present(const json_t *report, const options *given) {
    failure why, unwritten;
    /* The verdict is printed even if the files cannot be written. */
    const bool written = !given->out || report_write(report, given->out, &unwritten);
    char *summary = given->json ? NULL : report_as_text(report, &why);
    if (given->json)
        print_json(report);
    else if (!summary)
        return complain(&why);
    else
        fputs(summary, stdout);
    free(summary);
    if (!written)
        return complain(&unwritten);
    if (given->out && !given->json)
        printf("report: %s/report.html\n", given->out);
    const char *outcome = json_text_at(report, "verdict");
    if (strcmp(outcome, VERDICT_PASS) == 0)
        return EXIT_GOOD;
    return strcmp(outcome, VERDICT_FAIL) == 0 ? EXIT_CHECK_FAILED : EXIT_NOTHING_CHECKED;
}

exit_status command_conform(const options *given) {
    failure why;
    case_list cases = {0};
    json_t *waivers = NULL, *baseline = NULL, *report = NULL;
    const bool ready =
        select_cases(given, &cases, &why) &&
        (!given->waivers || (waivers = waivers_read(given->waivers, &why))) &&
        (!given->baseline ||
         (baseline = json_read_format(given->baseline, REPORT_FORMAT, REPORT_VERSION, &why)));
    exit_status status = EXIT_GOOD;
    if (ready && given->list) {
        list_cases(&cases, given->json);
    } else if (ready && (!given->out || os_make_folder(given->out, &why)) &&
               (report = run_suite(given, &cases, waivers, &why))) {
        if (baseline)
            report_compare(report, baseline);
        status = present(report, given);
    } else {
        status = complain(&why);
    }
    json_decref(report);
    json_decref(baseline);
    json_decref(waivers);
    cases_release(&cases);
    return status;
}
