#include "core/os.h"

#include "core/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool fail_file(const char *verb, const char *path, failure *why) {
    return FAIL(why, FAILURE_FILE, "%s: cannot %s: %s", path, verb, strerror(errno));
}

char *os_read_file(const char *path, size_t limit, size_t *size, failure *why) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail_file("read", path, why);
        return NULL;
    }
    text content = {0};
    char block[16384];
    for (size_t got = 0; content.length <= limit && (got = fread(block, 1, sizeof block, file));)
        text_add_bytes(&content, block, got);
    bool good = !ferror(file) || fail_file("read", path, why);
    fclose(file);
    if (good && content.length > limit)
        good = FAIL(why, FAILURE_INPUT, "%s: the file is over the limit of %zu bytes", path, limit);
    *size = content.length;
    if (good)
        return text_finish(&content, why);
    free(content.data);
    return NULL;
}

bool os_write_file(const char *path, const void *bytes, size_t size, failure *why) {
    char *temporary = text_format(why, "%s.%ld.partial", path, (long)getpid());
    if (!temporary)
        return false;
    FILE *file = fopen(temporary, "wb");
    bool good = file && fwrite(bytes, 1, size, file) == size;
    good = file && fclose(file) == 0 && good && rename(temporary, path) == 0;
    if (!good) {
        fail_file("write", path, why);
        unlink(temporary);
    }
    free(temporary);
    return good;
}

bool os_remove_file(const char *path, failure *why) {
    return unlink(path) == 0 || fail_file("remove", path, why);
}

bool os_make_folder(const char *path, failure *why) {
    char *partial = text_copy(path, why);
    if (!partial)
        return false;
    for (char *slash = strchr(partial, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(partial, 0777); /* a failure here shows again below */
        *slash = '/';
    }
    free(partial);
    if (!os_is_folder(path) && mkdir(path, 0777) != 0)
        return fail_file("make the folder", path, why);
    return access(path, W_OK) == 0 || fail_file("write in the folder", path, why);
}

bool os_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool os_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *os_absolute_path(const char *path, failure *why) {
    char *absolute = realpath(path, NULL);
    if (!absolute)
        fail_file("find", path, why);
    return absolute;
}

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

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool os_list_folder(const char *path, const char *suffix, name_list *result, failure *why) {
    *result = (name_list){0};
    DIR *folder = opendir(path);
    if (!folder)
        return errno == ENOENT || fail_file("list", path, why);
    bool good = true;
    for (const struct dirent *entry = NULL; good && (entry = readdir(folder));)
        if (entry->d_name[0] != '.' && text_ends_with(entry->d_name, suffix))
            good =
                name_list_add(result, entry->d_name, strlen(entry->d_name) - strlen(suffix), why);
    closedir(folder);
    if (!good)
        name_list_release(result);
    if (result->count)
        qsort(result->names, result->count, sizeof *result->names, by_name);
    return good;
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
