#include "core/wildcard.h"
#include "tests/support/support.h"

#include <fnmatch.h>

static uint32_t pick(uint32_t *seed, size_t choices) {
    *seed = *seed * 1664525u + 1013904223u;
    return (*seed >> 16) % (uint32_t)choices;
}

static void compose(uint32_t *seed, const char *const *pieces, size_t count, char result[64]) {
    char *end = result;
    *end = '\0';
    for (uint32_t left = pick(seed, 6); left; left--)
        end = stpcpy(end, pieces[pick(seed, count)]);
}

Test(wildcard, it_agrees_with_the_c_librarys_fnmatch) {
    const char *const items[] = {"a",     "b",    ".",     "*",   "*",     "?",     "[ab]", "[!a]",
                                 "[a-c]", "[]a]", "[^b-]", "\\*", "[\\]]", "[b-a]", "]"};
    const char *const letters[] = {"a", "a", "b", "c", ".", "*", "]", "-", "["};
    uint32_t seed = 1, matches = 0;
    for (int trial = 0; trial < 100000; trial++) {
        char pattern[64], name[64];
        compose(&seed, items, COUNT_OF(items), pattern);
        compose(&seed, letters, COUNT_OF(letters), name);
        const bool expected = fnmatch(pattern, name, 0) == 0;
        if (wildcard_matches(pattern, name) != expected)
            cr_assert_fail("\"%s\" on \"%s\" should give %d", pattern, name, expected);
        matches += expected;
    }
    cr_expect_gt(matches, 1000);
}

Test(wildcard, a_set_that_is_never_closed_is_plain_text) {
    cr_expect(wildcard_matches("a[b", "a[b"));
    cr_expect_not(wildcard_matches("a[b", "ab"));
}
