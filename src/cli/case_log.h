/* Tells of each case as it ends, so that a job that is killed has still left its results. */
#ifndef CLI_CASE_LOG_H
#define CLI_CASE_LOG_H

#include "cli/options.h"
#include "conformance/suite.h"

typedef struct {
    suite_observer observer;
    FILE *lines;   /* for people, or NULL on a terminal, which shows progress instead */
    FILE *records; /* cases.jsonl, or NULL */
    FILE *deqp;    /* dEQP's log, or NULL */
    bool speaks_deqp;
} case_log;

static inline bool speaks_deqp(const options *given) {
    return given->deqp_caselist || given->deqp_case;
}

/* Close the result whether or not this succeeds. */
bool case_log_open(const options *given, case_log *log, failure *why);
bool case_log_close(case_log *log, failure *why); /* false if not all could be written */

#endif
