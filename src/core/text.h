/* Strings: building, parsing and suggesting. */
#ifndef CORE_TEXT_H
#define CORE_TEXT_H

#include "core/failure.h"

#include <stdarg.h>

/* A string that grows. Start from {0}; text_finish reports a failed allocation once. */
typedef struct {
    char *data;
    size_t length, capacity;
    bool out_of_memory;
} text;

void text_add(text *target, const char *format, ...) PRINTF_LIKE(2);
void text_add_list(text *target, const char *format, va_list arguments);
void text_add_bytes(text *target, const void *bytes, size_t size);

/* Adds a name or a path as one argument of a command for a POSIX shell, quoted if it needs that. */
void text_add_argument(text *target, const char *word);

/* Returns the string, for the caller to free, and leaves `target` empty. */
char *text_finish(text *target, failure *why);

char *text_copy(const char *source, failure *why);
char *text_format(failure *why, const char *format, ...) PRINTF_LIKE(2);
char *text_format_list(failure *why, const char *format, va_list arguments);
bool text_ends_with(const char *whole, const char *end);

/* Equal but for ASCII letter case. */
bool text_same_word(const char *a, const char *b);
bool text_mentions(const char *whole, const char *part); /* likewise, anywhere in `whole` */
void text_to_lower(char *words);

/* Parses all of a finite decimal number, whatever the locale. */
bool text_to_number(const char *source, double *number);

/* What to say after an unknown word: `did you mean "x"?` if one of `names` is near it, else
 * `expected one of a, b, c`, with a count of those that do not fit. */
typedef struct {
    char words[400];
} advice;
advice text_advise(const char *unknown, const char *const *names, size_t count);

#endif
