#include "cli/progress.h"

#include "core/os.h"

#include <stdarg.h>
#include <stdio.h>

#define ERASE_LINE "\r\033[K"

void progress_show(const char *format, ...) {
    if (!os_stderr_is_terminal())
        return;
    char line[80]; /* a line that wrapped could not be erased */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, ERASE_LINE "%s", line);
}

void progress_clear(void) {
    if (os_stderr_is_terminal())
        fputs(ERASE_LINE, stderr);
}
