#include "conformance/case_names.h"

#include "core/os.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BYTES = 1 << 20 };
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BLANKS " \t\r"

static bool add_line(case_names *result, const char *line, failure *why) {
    line += strspn(line, BLANKS);
    size_t length = strcspn(line, "#\n");
    while (length && strchr(BLANKS, line[length - 1]))
        length--;
    return name_list_add(&result->lines, line, length, why);
}

bool case_names_read(const char *path, case_names *result, failure *why) {
    *result = (case_names){.path = path};
    size_t size = 0;
    char *content = os_read_file(path, MAX_BYTES, &size, why);
    if (!content)
        return false;
    bool good =
        strlen(content) == size ||
        FAIL(why, FAILURE_INPUT,
             "%s: not UTF-8 text; expected a case's name on each line. Is it UTF-16?", path);
    const char *line = content;
    if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        line += strlen(BYTE_ORDER_MARK);
    while (good && *line) {
        good = add_line(result, line, why);
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    free(content);
    return good;
}
