/* The shell's wildcards, for a system that has no fnmatch. */
#ifndef CORE_WILDCARD_H
#define CORE_WILDCARD_H

#include <stdbool.h>

/* Knows *, ?, sets such as [a-c] and [!a-c], and \ before a character. It compares bytes. */
bool wildcard_matches(const char *pattern, const char *name);

#endif
