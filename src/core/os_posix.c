/* This process, on Linux and its like, and under Emscripten. */
#include "core/os.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/auxv.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#include <xlocale.h>
#endif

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

bool os_is_terminal(FILE *stream) {
#ifdef __EMSCRIPTEN__ /* whose isatty says so of every standard stream */
    struct stat status;
    return fstat(fileno(stream), &status) == 0 && S_ISCHR(status.st_mode);
#else
    return isatty(fileno(stream));
#endif
}

void os_set_environment(const char *name, const char *value) {
    setenv(name, value, 1);
}

char *os_own_path(failure *why) {
#ifdef __linux__ /* where a chroot or a container may have no /proc */
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return os_absolute_path((const char *)getauxval(AT_EXECFN), why);
#elif defined(__APPLE__)
    char path[PATH_MAX] = "";
    _NSGetExecutablePath(path, &(uint32_t){sizeof path});
    return os_absolute_path(path, why);
#else
    return os_absolute_path("/proc/self/exe", why);
#endif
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

void *os_find_function(const char *library, const char *name, failure *why) {
    void *loaded = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    void *address = loaded ? dlsym(loaded, name) : NULL;
    if (!address)
        failure_set(why, FAILURE_UNSUPPORTED, "%s", dlerror());
    return address;
}

void os_default_float_mode(os_float_mode *saved) {
    fegetenv(&saved->environment);
    fesetenv(FE_DFL_ENV);
}

void os_restore_float_mode(const os_float_mode *saved) {
    fesetenv(&saved->environment);
}

void os_default_modes(os_modes *saved) {
    os_default_float_mode(&saved->floats);
    saved->locale = use_plain_locale();
}

void os_restore_modes(const os_modes *saved) {
    restore_locale(saved->locale);
    os_restore_float_mode(&saved->floats);
}
