/* A case list: a file that names one case, or gives one pattern, a line. */
#ifndef CONFORMANCE_CASE_NAMES_H
#define CONFORMANCE_CASE_NAMES_H

#include "core/name_list.h"

typedef struct {
    const char *path;
    name_list lines; /* all of them, trimmed; one that is blank or a comment is "" */
} case_names;

/* Release `lines` whether or not this succeeds. */
bool case_names_read(const char *path, case_names *result, failure *why);

#endif
