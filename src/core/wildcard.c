#include "core/wildcard.h"

#include <stddef.h>

static unsigned char take_literal(const char **pattern) {
    *pattern += **pattern == '\\' && (*pattern)[1];
    return (unsigned char)*(*pattern)++;
}

/* From just after the [, to just after the ]. NULL if the set is never closed. */
static const char *take_set(const char *pattern, unsigned char wanted, bool *matches) {
    const bool negated = *pattern == '!' || *pattern == '^';
    bool found = false;
    pattern += negated;
    for (const char *first = pattern; *pattern && (*pattern != ']' || pattern == first);) {
        const unsigned char low = take_literal(&pattern);
        unsigned char high = low;
        if (*pattern == '-' && pattern[1] && pattern[1] != ']') {
            pattern++;
            high = take_literal(&pattern);
        }
        found |= low <= wanted && wanted <= high;
    }
    *matches = found != negated;
    return *pattern ? pattern + 1 : NULL;
}

/* What follows the pattern's first item, or NULL if that does not match the character. */
static const char *take_item(const char *pattern, unsigned char wanted) {
    bool matches = false;
    const char *after_set = *pattern == '[' ? take_set(pattern + 1, wanted, &matches) : NULL;
    if (after_set)
        return matches ? after_set : NULL;
    if (*pattern == '?')
        return pattern + 1;
    return *pattern && take_literal(&pattern) == wanted ? pattern : NULL;
}

/* Only the latest star need ever take more, so the time is at most the product of the lengths. */
bool wildcard_matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *star_end = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
            continue;
        }
        pattern = take_item(pattern, (unsigned char)*name++);
        if (pattern)
            continue;
        if (!after_star)
            return false;
        pattern = after_star;
        name = ++star_end;
    }
    while (*pattern == '*')
        pattern++;
    return !*pattern;
}
