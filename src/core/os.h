/* Every call to the operating system. os_posix*.c and os_windows*.c each hold all of them.
 * Paths and other text are UTF-8 everywhere. */
#ifndef CORE_OS_H
#define CORE_OS_H

#include "core/name_list.h"

#include <fenv.h>
#include <stdio.h>

/* Files. */

/* The whole file with a NUL after it, for the caller to free. One over `limit` is refused. */
char *os_read_file(const char *path, size_t limit, size_t *size, failure *why);

/* Leaves the file whole or untouched, however the process ends and whoever else writes it. One that
 * is replaced keeps its permissions and the links to it; a device or a pipe is written in place. */
bool os_write_file(const char *path, const void *bytes, size_t size, failure *why);
bool os_remove_file(const char *path, failure *why);
bool os_make_folder(const char *path, failure *why); /* with its parents */
bool os_is_file(const char *path);
bool os_is_folder(const char *path);
char *os_absolute_path(const char *path, failure *why); /* with / between its parts */
bool os_is_absolute(const char *path);
int os_folder_length(const char *path); /* up to and with its last separator, or 0 */

/* A new, empty file for a log that grows. Child processes do not inherit it. */
FILE *os_create_stream(const char *path, failure *why);

/* The sorted names in a folder that end in `suffix`, without it. A missing folder has none. */
bool os_list_folder(const char *path, const char *suffix, name_list *result, failure *why);

bool os_matches(const char *pattern, const char *name); /* shell wildcards */

/* This process. */

double os_seconds(void);                                /* monotonic */
double os_parse_double(const char *source, char **end); /* strtod in the C locale */
bool os_is_terminal(FILE *stream);
void os_set_environment(const char *name, const char *value);
char *os_own_path(failure *why);
void os_describe_processor(char *name, size_t size);

/* Loads a shared library for good, and finds a function in it. */
void *os_find_function(const char *library, const char *name, failure *why);

typedef struct {
    fenv_t environment;
    unsigned sse; /* MXCSR, where the environment leaves it out */
} os_float_mode;

/* Saves this thread's floating-point mode and sets the default one: round to nearest, no traps. */
void os_default_float_mode(os_float_mode *saved);
void os_restore_float_mode(const os_float_mode *saved);

/* The same, and the C locale too, for this thread alone. */
typedef struct {
    os_float_mode floats;
    void *locale;
} os_modes;
void os_default_modes(os_modes *saved);
void os_restore_modes(const os_modes *saved);

/* Child processes. */

typedef struct {
    int id;      /* 0 when there is none */
    int channel; /* a two-way stream, which is the child's standard input */
} os_child;

/* Starts a program found on PATH. Its standard output goes to our standard error. */
bool os_spawn(const char *const *arguments, os_child *child, failure *why);

/* Closes the channel, gives the child `patience` seconds, then kills it. Returns its exit status,
 * or minus the signal that ended it. Windows' exceptions count as the signals that they resemble.
 */
int os_reap(os_child *child, double patience);
const char *os_signal_name(int signal);

enum { OS_PARENT_CHANNEL = 0, OS_TIMED_OUT = -1 };

/* Makes a child end when its parent does, even if it hangs. */
void os_end_with_parent(void);
bool os_send(int channel, const void *bytes, size_t size);

/* Bytes read; 0 at the end; OS_TIMED_OUT after `patience` seconds, unless that is negative. */
long os_receive(int channel, void *bytes, size_t size, double patience);

#endif
