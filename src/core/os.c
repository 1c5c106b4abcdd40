#include "core/os.h"

#include "core/text.h"

#include <fnmatch.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

bool name_list_add(name_list *list, const char *name, size_t length, failure *why) {
    char **names = grow(list->names, list->count, sizeof *names, why);
    if (!names)
        return false;
    list->names = names;
    names[list->count] = text_format(why, "%.*s", (int)length, name);
    if (!names[list->count])
        return false;
    list->count++;
    return true;
}

const char *name_list_format(name_list *list, failure *why, const char *format, ...) {
    text name = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&name, format, arguments);
    va_end(arguments);
    char *whole = text_finish(&name, why);
    const bool good = whole && name_list_add(list, whole, strlen(whole), why);
    free(whole);
    return good ? list->names[list->count - 1] : NULL;
}

void name_list_release(name_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (name_list){0};
}

bool os_matches(const char *pattern, const char *name) {
    return fnmatch(pattern, name, 0) == 0;
}

double os_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Returns the thread's locale so far, or none if it has stayed. */
static locale_t use_plain_locale(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : plain;
}

static void restore_locale(locale_t before) {
    if (before)
        freelocale(uselocale(before));
}

double os_parse_double(const char *source, char **end) {
    locale_t before = use_plain_locale();
    const double number = strtod(source, end);
    restore_locale(before);
    return number;
}

bool os_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

void os_set_environment(const char *name, const char *value) {
    setenv(name, value, 1);
}

char *os_own_path(failure *why) {
    return os_absolute_path("/proc/self/exe", why);
}

void os_describe_processor(char *name, size_t size) {
    snprintf(name, size, "unknown processor");
    FILE *info = fopen("/proc/cpuinfo", "r");
    if (!info)
        return;
    char line[256];
    while (fgets(line, sizeof line, info)) {
        const char *value = strstr(line, ": ");
        if (value && strncmp(line, "model name", strlen("model name")) == 0) {
            snprintf(name, size, "%.*s", (int)strcspn(value + 2, "\n"), value + 2);
            break;
        }
    }
    fclose(info);
}

void os_default_float_mode(fenv_t *saved) {
    fegetenv(saved);
    fesetenv(FE_DFL_ENV);
}

void os_default_modes(os_modes *saved) {
    os_default_float_mode(&saved->floats);
    saved->locale = use_plain_locale();
}

void os_restore_modes(const os_modes *saved) {
    restore_locale(saved->locale);
    fesetenv(&saved->floats);
}
