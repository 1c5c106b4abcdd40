#include "cli/case_log.h"
#include "cli/commands.h"
#include "cli/deqp.h"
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

/* No case hangs on a timing, so `auto` stands for both of the forms that it chooses between. */
static const char *form_of_cases(const options *given) {
    return given->form && strcmp(given->form, "auto") != 0 ? given->form : NULL;
}

static bool read_listed(const options *given, case_names *listed, failure *why) {
    if (given->deqp_case)
        return deqp_split_names(given->deqp_case, listed, why);
    const char *path = given->deqp_caselist ? given->deqp_caselist : given->caselist;
    return !path || case_names_read(path, listed, why);
}

static bool select_cases(const options *given, case_list *cases, failure *why) {
    case_filter filter = {given->words,
                          given->dir,
                          given->uses,
                          maths_of(given),
                          given->full,
                          .random_count = (uint32_t)given_or(given->random, 0),
                          .random_seed = (uint32_t)given_or(given->seed, 1),
                          .excluded = given->exclude,
                          .form = form_of_cases(given)};
    case_names listed = {0};
    bool good = (!given->shard || read_shard(given->shard, &filter, why)) &&
                read_listed(given, &listed, why);
    filter.listed = listed.path ? &listed : NULL;
    good = good && cases_select(&filter, cases, why);
    name_list_release(&listed.lines);
    return good;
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

static suite_settings settings_of(const options *given, json_t *waivers, const case_log *log) {
    world_options chosen = options_for_world(given);
    chosen.form = form_of_cases(given) ? given->form : "tuned";
    return (suite_settings){
        .worker = {chosen, maths_of(given), given->validate, given->dir,
                   given->out ? given->out : DEFAULT_FOLDER,
                   (double)given_or(given->timeout, DEFAULT_TIMEOUT),
                   (uint32_t)given_or(given->seed, 1)},
        .device = given->device,
        .repeats = (uint32_t)given_or(given->repeat, 1),
        .strict = given->strict,
        .fail_fast = given->fail_fast,
        .hardware = given->hardware,
        .first_device_only = speaks_deqp(given),
        .waivers = waivers,
        .observer = &log->observer,
    };
}

static json_t *run_suite(const options *given, const case_list *cases,
                         const suite_settings *settings, failure *why) {
    const catalog scenes = stock_scenes(), goldens = goldens_or_stock(given->dir);
    if (!given->json && !speaks_deqp(given)) {
        printf("stock scenes from %s; goldens from %s\n", catalog_describe(&scenes),
               catalog_describe(&goldens));
        fflush(stdout);
    }
    json_t *report = suite_run(cases, settings, why);
    json_object_set_new(report, "stock_from", json_string(*scenes.folder ? "checkout" : "binary"));
    return report;
}

static bool print_report(const json_t *report, const options *given, failure *why) {
    if (speaks_deqp(given)) {
        if (strcmp(json_text_at(report, "verdict"), VERDICT_UNCHECKED) == 0)
            fprintf(stderr, "brisance: nothing was checked. %s\n", json_text_at(report, "note"));
        return true;
    }
    if (given->json) {
        print_json(report);
        return true;
    }
    char *summary = report_as_text(report, why);
    if (summary)
        fputs(summary, stdout);
    const bool good = summary != NULL;
    free(summary);
    return good;
}

static exit_status present(const json_t *report, const options *given) {
    failure why, unwritten;
    /* The verdict is printed even if the files cannot be written. */
    const bool written = !given->out || report_write(report, given->out, &unwritten);
    if (!print_report(report, given, &why))
        return complain(&why);
    if (!written)
        return complain(&unwritten);
    if (given->out && !given->json && !speaks_deqp(given))
        printf("report: %s/report.html\n", given->out);
    const char *outcome = json_text_at(report, "verdict");
    if (strcmp(outcome, VERDICT_PASS) == 0)
        return EXIT_GOOD;
    return strcmp(outcome, VERDICT_FAIL) == 0 ? EXIT_CHECK_FAILED : EXIT_NOTHING_CHECKED;
}

typedef struct {
    case_list cases;
    json_t *waivers, *baseline;
} suite_input;

static bool read_input(const options *given, suite_input *input, failure *why) {
    return select_cases(given, &input->cases, why) &&
           (!given->waivers || (input->waivers = waivers_read(given->waivers, why))) &&
           (!given->baseline || (input->baseline = json_read_format(given->baseline, REPORT_FORMAT,
                                                                    REPORT_VERSION, why)));
}

static exit_status run_and_present(const options *given, const suite_input *input, case_log *log) {
    failure why;
    const suite_settings settings = settings_of(given, input->waivers, log);
    if (deqp_asks_for_info(given->deqp_case))
        return deqp_give_info(given->deqp_case, &settings, &why) ? EXIT_GOOD : complain(&why);
    json_t *report = run_suite(given, &input->cases, &settings, &why);
    if (!report)
        return complain(&why);
    if (input->baseline)
        report_compare(report, input->baseline);
    const exit_status status = present(report, given);
    json_decref(report);
    return status;
}

exit_status command_conform(const options *given) {
    failure why;
    suite_input input = {0};
    case_log log = {0};
    exit_status status = EXIT_GOOD;
    /* Bad input leaves no file, but deqp-runner needs its log whatever happens. */
    const bool logs_first = speaks_deqp(given);
    const bool ready = (!logs_first || case_log_open(given, &log, &why)) &&
                       (deqp_asks_for_info(given->deqp_case) || read_input(given, &input, &why));
    if (ready && given->list)
        list_cases(&input.cases, given->json);
    else if (ready && (logs_first || case_log_open(given, &log, &why)))
        status = run_and_present(given, &input, &log);
    else
        status = complain(&why);
    if (!case_log_close(&log, &why))
        status = complain(&why);
    json_decref(input.baseline);
    json_decref(input.waivers);
    cases_release(&input.cases);
    return status;
}
