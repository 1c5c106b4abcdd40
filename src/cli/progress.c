#include "cli/progress.h"

#include "core/os.h"

#include <stdarg.h>
#include <stdio.h>

#define ERASE_LINE "\r\033[K"

static void show(const char *format, va_list arguments) {
    char line[80]; /* a line that wrapped could not be erased */
    vsnprintf(line, sizeof line, format, arguments);
    fprintf(stderr, os_is_terminal(stderr) ? ERASE_LINE "%s" : "%s\n", line);
}

void progress_show(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (os_is_terminal(stderr))
        show(format, arguments);
    va_end(arguments);
}

void progress_log(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    show(format, arguments);
    va_end(arguments);
}

void progress_clear(void) {
    if (os_is_terminal(stderr))
        fputs(ERASE_LINE, stderr);
}
