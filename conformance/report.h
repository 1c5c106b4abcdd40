/* The suite's report: one JSON object, and the forms made from it. docs/formats.md has its fields.
 */
#ifndef CONFORMANCE_REPORT_H
#define CONFORMANCE_REPORT_H

#include "conformance/verdict.h"
#include "formats/json.h"

#define REPORT_FORMAT "brisance conformance report"
enum { REPORT_VERSION = 1 };

#define VERDICT_PASS "pass"
#define VERDICT_FAIL "fail"
#define VERDICT_UNCHECKED "not checked"

json_t *report_create(void);
case_status result_status(const json_t *result);

bool result_needs_a_look(const json_t *result); /* all but a pass that was expected */

/* Whether a case's result makes the run fail. */
bool result_fails(const json_t *result, bool strict);

/* Adds "counts" and "verdict". It is no pass if a device was missed, or passed no case. */
void report_conclude(json_t *report, bool missed_device);

/* Adds "baseline": the cases that are worse or better than in an earlier report. */
void report_compare(json_t *report, const json_t *earlier);

/* "12 Pass, 1 Fail (1 waived)" */
void report_add_counts(text *words, const json_t *report);

/* The wrong instruction and the files of a case, each line after `indent`. */
void report_add_fault(text *out, const json_t *result, const char *indent);

/* The caller frees each result. The page's plots are also written into `folder`. */
char *report_as_text(const json_t *report, failure *why);
char *report_as_junit(const json_t *report, failure *why);
char *report_as_html(const json_t *report, const char *folder, failure *why);

/* Writes report.json, report.xml and report.html. */
bool report_write(const json_t *report, const char *folder, failure *why);

/* Appends the plots of a case to a page, as images that need no other file. */
bool report_add_plots(text *page, const json_t *result, const char *folder, failure *why);

#endif
