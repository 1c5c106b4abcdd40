/* This process, on Windows. */
#include "core/os_windows.h"

#include "core/wildcard.h"

#include <io.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum { LONGEST_PATH = 32768, LONGEST_CAUSE = 256 };

static void *allocate_or_note(size_t size) {
    void *memory = malloc(size);
    if (!memory)
        SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    return memory;
}

wchar_t *windows_widen(const char *utf8) {
    const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, utf8, -1, NULL, 0);
    wchar_t *wide = count ? allocate_or_note((size_t)count * sizeof *wide) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, utf8, -1, wide, count);
    return wide;
}

char *windows_narrow(const wchar_t *wide) {
    const int count = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *utf8 = count ? allocate_or_note((size_t)count) : NULL;
    if (utf8)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, utf8, count, NULL, NULL);
    return utf8;
}

void windows_free(void *memory) {
    const DWORD cause = GetLastError();
    free(memory);
    SetLastError(cause);
}

bool windows_fail(const char *verb, const char *subject, failure *why) {
    const DWORD cause = GetLastError();
    wchar_t wide[LONGEST_CAUSE] = L"";
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, cause, 0, wide, LONGEST_CAUSE, NULL);
    while (length && wcschr(L". \r\n", wide[length - 1]))
        wide[--length] = L'\0';
    char *words = windows_narrow(wide);
    failure_set(why, cause == ERROR_NOT_ENOUGH_MEMORY ? FAILURE_MEMORY : FAILURE_FILE,
                "%s: cannot %s: %s (error %lu)", subject, verb, words ? words : "", cause);
    free(words);
    return false;
}

bool os_matches(const char *pattern, const char *name) {
    return wildcard_matches(pattern, name);
}

double os_seconds(void) {
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

typedef struct {
    int scope; /* whether the thread had a locale of its own */
    wchar_t name[];
} saved_locale;

/* Returns the thread's locale so far, or NULL if it has stayed. */
static saved_locale *use_plain_locale(void) {
    const wchar_t *name = _wsetlocale(LC_ALL, NULL);
    if (!name || wcscmp(name, L"C") == 0)
        return NULL;
    const size_t bytes = (wcslen(name) + 1) * sizeof *name;
    saved_locale *before = malloc(sizeof *before + bytes);
    if (!before)
        return NULL;
    memcpy(before->name, name, bytes);
    before->scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    _wsetlocale(LC_ALL, L"C");
    return before;
}

static void restore_locale(saved_locale *before) {
    if (!before)
        return;
    _wsetlocale(LC_ALL, before->name);
    _configthreadlocale(before->scope);
    free(before);
}

double os_parse_double(const char *source, char **end) {
    saved_locale *before = use_plain_locale();
    const double number = strtod(source, end);
    restore_locale(before);
    return number;
}

/* _isatty would say so of NUL as well. */
bool os_is_terminal(FILE *stream) {
    DWORD mode = 0;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

void os_set_environment(const char *name, const char *value) {
    wchar_t *wide_name = windows_widen(name), *wide_value = windows_widen(value);
    if (wide_name && wide_value)
        _wputenv_s(wide_name, wide_value);
    free(wide_name);
    free(wide_value);
}

char *os_own_path(failure *why) {
    wchar_t *wide = allocate_or_note(LONGEST_PATH * sizeof *wide);
    char *path = wide && GetModuleFileNameW(NULL, wide, LONGEST_PATH) ? windows_narrow(wide) : NULL;
    if (!path)
        windows_fail("find its file", "this program", why);
    free(wide);
    return path;
}

void os_describe_processor(char *name, size_t size) {
    DWORD room = (DWORD)size;
    if (RegGetValueA(HKEY_LOCAL_MACHINE, "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0",
                     "ProcessorNameString", RRF_RT_REG_SZ, NULL, name, &room) != ERROR_SUCCESS)
        snprintf(name, size, "unknown processor");
}

void *os_find_function(const char *library, const char *name, failure *why) {
    wchar_t *wide = windows_widen(library);
    HMODULE loaded = wide ? LoadLibraryExW(wide, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS) : NULL;
    const FARPROC function = loaded ? GetProcAddress(loaded, name) : NULL;
    void *address = NULL;
    memcpy((void *)&address, (const void *)&function, sizeof address);
    if (!address) {
        windows_fail("load", loaded ? name : library, why);
        why->code = FAILURE_UNSUPPORTED;
    }
    free(wide);
    return address;
}

/* mingw-w64's fesetenv sets the x87's mode alone, and leaves SSE's as it is. */
void os_default_float_mode(os_float_mode *saved) {
    fegetenv(&saved->environment);
#ifdef __x86_64__
    saved->sse = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK);
#endif
    fesetenv(FE_DFL_ENV);
}

void os_restore_float_mode(const os_float_mode *saved) {
    fesetenv(&saved->environment);
#ifdef __x86_64__
    _mm_setcsr(saved->sse);
#endif
}

void os_default_modes(os_modes *saved) {
    os_default_float_mode(&saved->floats);
    saved->locale = use_plain_locale();
}

void os_restore_modes(const os_modes *saved) {
    restore_locale(saved->locale);
    os_restore_float_mode(&saved->floats);
}
