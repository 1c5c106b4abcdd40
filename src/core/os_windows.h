/* What the os_windows*.c files share. Windows' own text is UTF-16. */
#ifndef CORE_OS_WINDOWS_H
#define CORE_OS_WINDOWS_H

#include "core/os.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* For the caller to free. NULL leaves the cause in GetLastError. */
wchar_t *windows_widen(const char *utf8);
char *windows_narrow(const wchar_t *wide);

/* Frees the memory, and leaves GetLastError as it was. */
void windows_free(void *memory);

/* Fails with "SUBJECT: cannot VERB: " and the words for GetLastError. */
bool windows_fail(const char *verb, const char *subject, failure *why);

#endif
