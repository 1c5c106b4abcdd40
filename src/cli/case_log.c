#include "cli/case_log.h"

#include "cli/progress.h"
#include "conformance/report.h"
#include "formats/markup.h"

#include <stdlib.h>

static void on_start(const suite_observer *self, case_place at) {
    if (!((const case_log *)self)->speaks_deqp)
        return;
    printf("Test case '%s'..\n", at.name);
    fflush(stdout);
}

static void on_progress(const suite_observer *self, case_place at, double share_done) {
    (void)self;
    progress_show("[%zu/%zu] %s %.0f%%", at.index + 1, at.total, at.name, 100 * share_done);
}

static void put_on_one_line(const char *words, FILE *out) {
    for (; *words; words++)
        fputc((unsigned char)*words < ' ' ? ' ' : *words, out);
}

static void write_line(FILE *out, case_place at, const json_t *result) {
    fprintf(out, "[%zu/%zu] %s ", at.index + 1, at.total, json_text_at(result, "status"));
    put_on_one_line(at.name, out);
    fprintf(out, " (%.1f s)%s", json_figure_at(result, "seconds"),
            json_object_get(result, "waiver") ? ", waived" : "");
    if (result_status(result) != STATUS_PASS) {
        fputs(": ", out);
        put_on_one_line(json_text_at(result, "detail"), out);
    }
    fputc('\n', out);
    fflush(out);
}

static void write_record(FILE *out, const json_t *result) {
    json_t *record = json_pack("{si}", "version", REPORT_VERSION);
    json_object_update(record, (json_t *)result);
    json_dumpf(record, out, JSON_COMPACT | JSON_REAL_PRECISION(9));
    json_decref(record);
    fputc('\n', out);
    fflush(out);
}

static void write_deqp_entry(FILE *out, const char *name, const json_t *result) {
    text entry = {0};
    markup_add(&entry,
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
               "<TestCaseResult Version=\"0.3.4\" CasePath=\"%s\" CaseType=\"SelfValidate\">\n"
               "<Text>%s</Text>\n<Result StatusCode=\"%s\">%s</Result>\n</TestCaseResult>\n",
               name, json_text_at(result, "detail"), json_text_at(result, "status"),
               json_text_at(result, "status"));
    fprintf(out, "#beginTestCaseResult %s\n%s#endTestCaseResult\n", name,
            entry.data ? entry.data : "");
    free(entry.data);
    fflush(out);
}

static void on_result(const suite_observer *self, case_place at, const json_t *result) {
    const case_log *log = (const case_log *)self;
    progress_clear();
    if (log->records)
        write_record(log->records, result);
    if (log->deqp)
        write_deqp_entry(log->deqp, at.name, result);
    if (log->lines)
        write_line(log->lines, at, result);
    if (!log->speaks_deqp || strcmp(at.name, SHUTDOWN_CASE) == 0)
        return;
    printf("  %s (", json_text_at(result, "status"));
    put_on_one_line(json_text_at(result, "detail"), stdout);
    puts(")");
    fflush(stdout);
}

static bool create(const char *path, FILE **file, failure *why) {
    *file = os_create_stream(path, why);
    return *file != NULL;
}

bool case_log_open(const options *given, case_log *log, failure *why) {
    *log = (case_log){{on_start, on_progress, on_result}, .speaks_deqp = speaks_deqp(given)};
    FILE *lines = given->json ? stderr : stdout;
    if (!log->speaks_deqp && !os_is_terminal(lines))
        log->lines = lines;
    if (given->deqp_log && !create(given->deqp_log, &log->deqp, why))
        return false;
    if (!given->out)
        return true;
    char *path = text_format(why, "%s/cases.jsonl", given->out);
    const bool good = path && os_make_folder(given->out, why) && create(path, &log->records, why);
    free(path);
    return good;
}

static bool close_whole(FILE *file) {
    const bool whole = !file || !ferror(file);
    return (!file || fclose(file) == 0) && whole;
}

bool case_log_close(case_log *log, failure *why) {
    progress_clear();
    const bool records = close_whole(log->records), deqp = close_whole(log->deqp);
    *log = (case_log){0};
    return (records && deqp) || FAIL(why, FAILURE_FILE, "%s: cannot write it whole",
                                     records ? "dEQP's log" : "cases.jsonl");
}
