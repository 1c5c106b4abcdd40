/* Which cases a run of the suite holds. */
#ifndef CONFORMANCE_CASES_H
#define CONFORMANCE_CASES_H

#include "conformance/case_names.h"
#include "conformance/check.h"
#include "conformance/subjects.h"

typedef struct {
    const char *const *words;  /* scene files, and patterns of cases or scenes; ended by NULL */
    const char *golden_folder; /* of the user's own scenes, or NULL */
    const char *uses;          /* a stage that a case must run on the device, or NULL */
    unsigned maths;
    bool full, goldens_only;
    uint32_t random_count, random_seed;
    const char *const *excluded; /* patterns, ended by NULL; or NULL */
    const case_names *listed;    /* the only cases wanted, or NULL */
    const char *form;            /* "plain" or a form's name, for only its cases; NULL for all */
    uint32_t shard, shards;      /* from 0; no division if `shards` is 0 */
} case_filter;

typedef struct {
    char *name;
    const subject *subject;
    check_kind kind;
    const generated_form *generated; /* of CHECK_GENERATED */
    bool is_sample;                  /* the one case of that form in the default suite */
} test_case;

typedef struct {
    subject_list subjects;
    test_case *items; /* probes, compilations, and then scene by scene */
    size_t count;
} case_list;

/* A word that selects nothing is refused. Release the result whether or not this succeeds. */
bool cases_select(const case_filter *filter, case_list *result, failure *why);
void cases_release(case_list *list);

/* What to say of a golden whose scene is gone. */
golden_finding orphan_finding(const subject *orphan, const catalog *goldens);

#endif
