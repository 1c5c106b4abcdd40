/* Runs the commands of docs/tutorial-bug.md in full, in one shell, and expects the lines that it
 * shows. Figures and ids change with the tools, so digits are not compared. */
#include "tests/support/support.h"

#include <ctype.h>

#define BLOCK "\n```console\n"
#define NEXT_COMMAND "=== next"

static char *without_figures(const char *words) {
    char *rest = formatted("%s", words), *end = rest;
    for (; *words; words++)
        if (!isdigit((unsigned char)*words) && !isspace((unsigned char)*words))
            *end++ = *words;
    *end = '\0';
    return rest;
}

/* The lines of its blocks, joined. */
static char *session_of(const char *page) {
    char *session = formatted("%s", "");
    while ((page = strstr(page, BLOCK))) {
        page += strlen(BLOCK);
        session = formatted("%s%.*s", session, (int)(strstr(page, "```") - page), page);
    }
    return session;
}

Test(manual, the_way_from_a_failing_driver_to_a_bug_is_as_it_shows, .timeout = 300) {
    char *session = session_of(read_whole(SOURCE_FOLDER "/docs/tutorial-bug.md"));
    const char *script = "ln -s '" BUILD_FOLDER "' build";
    char *rest = formatted("%s", session);
    for (const char *line = NULL; (line = strtok_r(rest, "\n", &rest));)
        if (*line == '$')
            script = formatted("%s; echo '" NEXT_COMMAND "'; %s", script, line + 1);
    char *unread = shell("%s", script).out;
    const char *printed = "";
    size_t shown = 0;
    for (char *line = NULL; (line = strtok_r(session, "\n", &session));) {
        if (*line == '$') {
            unread += strlen(NEXT_COMMAND);
            const char *next = strstr(unread, NEXT_COMMAND);
            const int length = (int)(next ? (size_t)(next - unread) : strlen(unread));
            printed = without_figures(formatted("%.*s", length, unread));
            unread += length;
            continue;
        }
        if (text_ends_with(line, "..."))
            line[strlen(line) - strlen("...")] = '\0';
        expect_text(printed, without_figures(line));
        shown++;
    }
    cr_expect_gt(shown, 10);
}
